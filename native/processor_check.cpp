// Compiled for any x86-64 processor. It calls no inline function, since the linker might pick a copy that uses AVX2.
#include <cstdio>
#include <cstdlib>

namespace {

void require_avx2() {
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return;
  std::fputs(
      "soundrose: This processor lacks AVX2 or FMA, which this program needs. In a virtual machine, pass the host's "
      "processor type through. Otherwise use Soundrose's web page, which needs neither.\n",
      stderr);
  std::_Exit(EXIT_FAILURE);
}

// The loader runs this section before any static initialiser.
[[gnu::used, gnu::section(".preinit_array")]] constexpr auto run_first = &require_avx2;

}  // namespace
