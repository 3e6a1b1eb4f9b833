# Script: writes FILES into the C++ source OUTPUT, as the function NAME. See soundrose_embed.
set(entries "")
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(SIZE "${path}" size)
  file(READ "${path}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "    {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(
  WRITE "${OUTPUT}"
  "#include \"soundrose/base/embedded.hpp\"
namespace soundrose {
const EmbeddedFiles& ${NAME}() {
  static const EmbeddedFiles files{\n${entries}  };
  return files;
}
}\n")
