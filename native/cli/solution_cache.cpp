#include "cli/solution_cache.hpp"

#include <cstdlib>

#include "cli/inputs.hpp"
#include "cli/progress_line.hpp"
#include "soundrose/io/files.hpp"

namespace soundrose::cli {
namespace {

namespace fs = std::filesystem;

/// Empty if the user has no folder for caches.
fs::path cache_file(const std::string& key) {
  for (const auto& [variable, below] : {std::pair("XDG_CACHE_HOME", ""), std::pair("HOME", ".cache")}) {
    const char* const folder = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing sets it
    if (folder != nullptr && fs::path(folder).is_absolute()) {
      return fs::path(folder) / below / "soundrose" / "dictionaries" / (key + ".bin");
    }
  }
  return {};
}

}  // namespace

Dictionary kept_or_solved(const MicrophoneArray& array, const SolveSettings& settings, bool fresh) {
  const std::string key = solution_key(array, settings);
  const fs::path path = cache_file(key);
  std::error_code ignored;
  if (!fresh) {
    std::optional<Dictionary> kept = built_in_dictionary(key);
    if (!kept && fs::is_regular_file(path, ignored)) kept = unpack_dictionary(read_file(path), key);
    if (kept) return *kept;
  }
  const std::string bytes = pack_dictionary(solve_dictionary(array, settings, progress_line("solving the body")), key);
  try {
    if (path.empty()) throw InputError("Neither XDG_CACHE_HOME nor HOME is set.");
    fs::create_directories(path.parent_path(), ignored);
    write_file(path, bytes);
  } catch (const InputError& error) {
    warn({text("The solution is not kept for next time. {}", error.what())});
  }
  // As it was kept, so that this run and the next agree.
  return *unpack_dictionary(bytes, key);
}

}  // namespace soundrose::cli
