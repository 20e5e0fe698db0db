cmake_minimum_required(VERSION 4.4)
project(PosteriorLab VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(POSTERIOR_LAB_TESTS "Build the Catch2 tests" ${PROJECT_IS_TOP_LEVEL})
option(POSTERIOR_LAB_FUZZ "Build the libFuzzer target (Clang only)" OFF)

if(EMSCRIPTEN)
  # Eigen vectorises only for an instruction set that it knows, and Emscripten maps SSE to SIMD128.
  add_compile_options(-msimd128 -msse4.2 -fwasm-exceptions)
  # A twentieth smaller. It is not a link option too, which would rebuild the system libraries.
  add_compile_options(-flto)
  add_link_options(-fwasm-exceptions)
  # See wasm/environment.yml.
  add_link_options(-Wno-version-check)
  # Eigen takes a 32-bit target for one with 8 vector registers, and halves its product kernel.
  add_compile_definitions(EIGEN_ARCH_DEFAULT_NUMBER_OF_REGISTERS=16)
endif()
if(NOT MSVC)
  # Double-double arithmetic relies on each operation being rounded by itself.
  add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
endif()

add_subdirectory(core)
if(EMSCRIPTEN OR POSTERIOR_LAB_TESTS)
  add_subdirectory(wasm)
endif()
if(POSTERIOR_LAB_TESTS AND NOT EMSCRIPTEN)
  enable_testing()
  add_subdirectory(tests/core)
endif()
