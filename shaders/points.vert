layout(location = 0) in vec4 point;  // direction, and level in dB
layout(location = 1) in float weight;

uniform float point_size;

out float trust;

void main() {
  vec2 size = vec2(textureSize(nodes, 0));
  vec2 cell = vec2(atan(point.y, point.x + 1e-9) / (2.0 * pi) * size.x, (asin(clamp(point.z, -1.0, 1.0)) / pi + 0.5) * (size.y - 1.0));
  float measured = radius_of(point.w);
  // A point inside the balloon takes the depth of the surface over it, so that a misfit shows on both sides.
  float outer = max(measured, radius_of(node_at(ivec2(round(cell))).r));
  vec3 seen = view * point.xyz;
  gl_Position = to_clip(seen * measured, seen.z * outer + 0.05);
  gl_PointSize = point_size;
  trust = weight;
}
