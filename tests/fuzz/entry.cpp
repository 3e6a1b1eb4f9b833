// libFuzzer's entry points. SOUNDROSE_FAMILY names the family to run; without it the program lists them.
// Its seeds are written into the folder SOUNDROSE_CORPUS.
#include <cstdlib>
#include <iostream>
#include <map>

#include "fuzz/family.hpp"
#include "soundrose/io/files.hpp"

// NOLINTBEGIN(concurrency-mt-unsafe, readability-identifier-naming)
namespace soundrose::fuzz {
namespace {

auto& families() {
  static std::map<std::string, Family> by_name;
  return by_name;
}

const Family& chosen() {
  static const Family family = families().at(std::getenv("SOUNDROSE_FAMILY"));
  return family;
}

}  // namespace

bool register_family(const char* name, Family family) { return families().emplace(name, family).second; }

void require(bool kept, const char* promise) {
  if (kept) return;
  std::cerr << "Broken promise: " << promise << '\n';
  std::abort();
}

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  if (std::getenv("SOUNDROSE_FAMILY") == nullptr) {
    for (const auto& [name, family] : families()) std::cout << name << '\n';
    std::exit(0);
  }
  if (const char* const corpus = std::getenv("SOUNDROSE_CORPUS")) {
    for (int number = 0; const std::string& seed : chosen().seeds())
      write_file(text("{}/seed-{}", corpus, number++), seed);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  chosen().run({bytes, size});
  return 0;
}

}  // namespace soundrose::fuzz
// NOLINTEND(concurrency-mt-unsafe, readability-identifier-naming)
