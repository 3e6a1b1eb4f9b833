#pragma once

#include <nlohmann/json.hpp>

#include "soundrose/io/sheet.hpp"

/// For this folder's sources only: users of the library need no JSON library.
namespace soundrose {

using Json = nlohmann::ordered_json;

/// Comments are allowed. Throws InputError that names the line.
inline Json parse_json(std::string_view bytes) {
  static constexpr int deepest = 32;
  const auto limit_depth = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > deepest) throw InputError("It is nested more than {} levels deep.", deepest);
    return true;
  };
  try {
    return Json::parse(plain_text(bytes), limit_depth, true, true);
  } catch (const Json::exception& error) {
    const std::string_view reason = error.what();
    throw InputError("It is not valid JSON:{}", reason.substr(reason.find(']') + 1, 300));
  }
}

/// On one line unless `indent` is 0 or more. Bytes that are not UTF-8, as in some file names, are replaced.
inline std::string dump_json(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace soundrose
