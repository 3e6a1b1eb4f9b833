#pragma once

#include <string>

#include "ui/kit/box.hpp"

namespace soundrose::ui {

/// One thing on the screen, as a screen reader or a script needs it. ImGui itself draws only pixels.
struct OutlineItem {
  std::string role;  ///< An ARIA role, or "text".
  std::string label;
  std::string value;
  Box box;
  bool enabled = true;
};

using Outline = std::vector<OutlineItem>;

/// One line of JSON, with the boxes scaled by `zoom`.
std::string outline_json(const Outline& outline, float zoom, bool busy);

}  // namespace soundrose::ui
