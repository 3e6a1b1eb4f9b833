#pragma once

#include "soundrose/base/embedded.hpp"

namespace soundrose {

/// The shaders and the font.
const EmbeddedFiles& kit_files();

}  // namespace soundrose
