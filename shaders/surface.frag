in vec3 normal;
in float radius;
in float doubt;
out vec4 colour;

void main() {
  vec3 facing = normalize(normal);
  vec3 light = normalize(vec3(-0.45, 0.6, 0.66));
  float diffuse = 0.5 + 0.5 * dot(facing, light);
  float gloss = pow(max(dot(facing, normalize(light + vec3(0.0, 0.0, 1.0))), 0.0), 48.0);
  vec3 paint = mix(colour_of(radius), doubt_colour, 0.85 * doubt);
  colour = vec4(paint * (0.5 + 0.55 * diffuse) + 0.16 * gloss * (1.0 - doubt), 1.0);
}
