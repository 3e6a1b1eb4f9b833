#pragma once

#include <string>

/// Bytes between JavaScript and C++; workers/bridge.js is the other half.
namespace soundrose::web {

/// The arguments that JavaScript has queued for the call in progress, in their order.
std::string take_argument();

/// Calls the function of the module's `host` that has this name.
void call_host(const char* name, int number = 0, std::string_view words = "", std::string_view bytes = "");

}  // namespace soundrose::web
