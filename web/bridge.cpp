#include "web/bridge.hpp"

#include <deque>

#include <emscripten.h>

// NOLINTBEGIN
// clang-format off
EM_JS(void, host_call, (const char* name, int number, const char* words, size_t word_count, const char* bytes, size_t byte_count), {
  const view = (start, count) => HEAPU8.slice(start >>> 0, (start >>> 0) + (count >>> 0));
  Module.host[UTF8ToString(name)](number, new TextDecoder().decode(view(words, word_count)), view(bytes, byte_count));
});
EM_JS_DEPS(bridge, "$UTF8ToString");
// clang-format on
// NOLINTEND

namespace soundrose::web {
namespace {

std::deque<std::string>& arguments() {
  static std::deque<std::string> queued;
  return queued;
}

}  // namespace

std::string take_argument() {
  std::string bytes = std::move(arguments().front());
  arguments().pop_front();
  return bytes;
}

void call_host(const char* name, int number, std::string_view words, std::string_view bytes) {
  host_call(name, number, words.data(), words.size(), bytes.data(), bytes.size());  // NOLINT(*-stringview-data-usage)
}

/// Makes room for the next argument, which JavaScript then fills.
extern "C" EMSCRIPTEN_KEEPALIVE char* queue_argument(std::size_t size) {
  return arguments().emplace_back(size, '\0').data();
}

}  // namespace soundrose::web
