# Compiler and linker flags.

if(EMSCRIPTEN)
  # Eigen reaches SIMD128 through Emscripten's SSE headers.
  add_compile_options(-msimd128 -msse4.1 -fwasm-exceptions)
  # The pinned Emscripten's Binaryen is too old to link at -O2. The objects are still compiled at -O3.
  add_link_options(-O1 -fwasm-exceptions -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB -sASSERTIONS=0)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options(-mavx2 -mfma)
endif()
add_compile_options(-fno-math-errno)

# For our own targets only.
set(SOUNDROSE_WARNINGS -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC misreads Eigen's vector loads on small fixed-size objects.
  list(APPEND SOUNDROSE_WARNINGS -Wno-array-bounds -Wno-maybe-uninitialized)
  # The programs then start faster, and run where the system's C++ library is older than the compiler.
  add_link_options(-static-libstdc++ -static-libgcc)
endif()

# The front end waits on the user, not on arithmetic, and all of it is downloaded before the first view.
set(SOUNDROSE_FOR_SIZE $<$<CONFIG:Release>:-Os>)
