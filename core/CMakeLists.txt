include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Both are header-only, so a cross build may use the host's copies.
find_package(Eigen3 5 REQUIRED CONFIG NO_CMAKE_FIND_ROOT_PATH)
find_path(BOOST_HEADERS boost/pfr/core_name.hpp REQUIRED NO_CMAKE_FIND_ROOT_PATH)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.hpp)
# The inner loops. The WebAssembly is built for size, and these alone for speed.
file(GLOB hot_sources
  model/beta.cpp estimators/active_set.cpp formula/double_double.cpp formula/evaluator.cpp formula/interval.cpp
  linear/bidiagonal.cpp common/dense.cpp linear/factorization.cpp linear/pivoted_qr.cpp linear/cholesky_posterior.cpp
  geometry/contours.cpp geometry/grid.cpp quadrature/formula_sampler.cpp quadrature/line.cpp quadrature/panel.cpp)
list(REMOVE_ITEM sources ${hot_sources})
add_library(kernels OBJECT ${hot_sources})
add_library(core STATIC ${sources} $<TARGET_OBJECTS:kernels>)
add_library(PosteriorLab::core ALIAS core)
set_target_properties(core PROPERTIES OUTPUT_NAME posterior-lab-core)
target_sources(core PUBLIC FILE_SET HEADERS FILES ${headers})
target_precompile_headers(core PRIVATE <Eigen/Core> <algorithm> <map> <memory> <optional> <span> <string> <unordered_map> <variant> <vector>)
foreach(target core kernels)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_link_libraries(${target} PUBLIC Eigen3::Eigen)
  target_include_directories(${target} PRIVATE .)
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${BOOST_HEADERS}>)
endforeach()

if(EMSCRIPTEN)
  target_compile_options(kernels PRIVATE -O3 -fno-lto)
  # Parts of Boost's incomplete beta function ignore the policy that they are given.
  foreach(error DOMAIN POLE OVERFLOW EVALUATION ROUNDING)
    list(APPEND quiet_boost BOOST_MATH_${error}_ERROR_POLICY=ignore_error)
  endforeach()
  set_source_files_properties(model/beta.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_DEFINITIONS "${quiet_boost};BOOST_MATH_PROMOTE_DOUBLE_POLICY=false")
endif()

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/PosteriorLab)
install(TARGETS core EXPORT targets FILE_SET HEADERS DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/posterior-lab)
install(EXPORT targets FILE PosteriorLabTargets.cmake NAMESPACE PosteriorLab:: DESTINATION ${package})
write_basic_package_version_file(PosteriorLabConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES PosteriorLabConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/PosteriorLabConfigVersion.cmake DESTINATION ${package})
