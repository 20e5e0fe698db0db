if(POSTERIOR_LAB_FUZZ)
  add_executable(plab_fuzz_formula fuzz_formula.cpp formula_invariants.cpp)
  target_link_libraries(plab_fuzz_formula PRIVATE PosteriorLab::core plab_internal)
  target_link_options(plab_fuzz_formula PRIVATE -fsanitize=fuzzer)
  return()
endif()

find_package(Catch2 3 REQUIRED)
find_package(nlohmann_json REQUIRED)
include(Catch)

# The oracle is all arithmetic and none of it is under test, so it is optimised and not instrumented.
# Under GCC's sanitizer Eigen would then allocate in two ways, which the preset's flag prevents.
add_library(plab_oracle OBJECT exact_posterior.cpp)
target_link_libraries(plab_oracle PRIVATE plab_internal)

file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
add_executable(plab_tests ${tests} formula_invariants.cpp json_calls.cpp support.cpp)
target_link_libraries(plab_tests PRIVATE plab_binding plab_oracle Catch2::Catch2WithMain nlohmann_json::nlohmann_json)
target_compile_definitions(plab_tests PRIVATE PROJECT_ROOT="${PROJECT_SOURCE_DIR}")
# Most of a test's compile time goes on Eigen's and Catch2's templates, and its run time in the core.
set_target_properties(plab_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 9)
if(NOT MSVC)
  target_compile_options(plab_tests PRIVATE -O0)
  target_compile_options(plab_oracle PRIVATE -O1 -fno-sanitize=all)
endif()
catch_discover_tests(plab_tests)
