# shellcheck shell=bash
# Configures and builds a preset with the pinned tools. It needs tools/dependencies.sh.

configure() {
  local preset=$1 native arguments=()
  use_environment native
  native=$(environment native)
  mapfile -t arguments < <(source_overrides)
  arguments+=("-DCMAKE_PREFIX_PATH=$(environment libraries)" -DSOUNDROSE_PRECOMPILE=ON
    "-DSOUNDROSE_FONT_SUBSETTER=$(environment font)/bin/pyftsubset"
    -DCMAKE_C_COMPILER_LAUNCHER=ccache -DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
  case $preset in
    native) arguments+=(-DCMAKE_C_COMPILER=gcc -DCMAKE_CXX_COMPILER=g++) ;;
    web) use_emscripten ;;
    # Clang compiles our code. The C compiler and the C++ library are the native build's, so HDF5 is not built again.
    sanitize)
      arguments+=(-DCMAKE_C_COMPILER=gcc "-DCMAKE_CXX_COMPILER=$(environment lint)/bin/clang++-22"
        "-DCMAKE_CXX_FLAGS=--no-default-config --gcc-toolchain=$native --sysroot=$native/x86_64-conda-linux-gnu/sysroot"
        "-DCMAKE_EXE_LINKER_FLAGS=-L$native/lib -Wl,-rpath,$native/lib")
      ;;
    *) fail "There is no build '$preset'. Choose native or web." ;;
  esac

  # A build folder remembers its compiler, so a change of tools starts it afresh.
  local stamp="build/$preset/configured-with" setup="$PWD ${arguments[*]} $native ${EMSCRIPTEN_ROOT:-}"
  if [[ ! -f $stamp || $(<"$stamp") != "$setup" ]]; then
    cmake --preset "$preset" --fresh -Wno-unused-cli "${arguments[@]}" >&2
    echo "$setup" >"$stamp"
  fi
}

# In a subshell, so that Emscripten's tools never reach the native build. Two builds of one preset take turns.
build() (
  local preset=$1
  shift
  mkdir -p build
  exec 9>"build/$preset.lock"
  flock 9
  configure "$preset"
  cmake --build --preset "$preset" --parallel "$(nproc)" "$@" >&2
)
