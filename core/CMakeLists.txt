include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Both are header-only, so a cross build may use the host's copies.
find_package(Eigen3 5 REQUIRED CONFIG NO_CMAKE_FIND_ROOT_PATH)
find_path(BOOST_HEADERS boost/pfr/core_name.hpp REQUIRED NO_CMAKE_FIND_ROOT_PATH)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB public_headers CONFIGURE_DEPENDS include/plab/*.hpp)
# The inner loops. The WebAssembly is built for size, and these alone for speed.
file(GLOB hot_sources
  model/beta.cpp estimators/active_set.cpp estimators/lasso.cpp formula/batch_operations.cpp formula/double_double.cpp formula/evaluator.cpp formula/exponentials.cpp formula/special.cpp formula/interval.cpp formula/patch.cpp
  linear/bidiagonal.cpp common/dense.cpp common/packed_product.cpp linear/factorization.cpp linear/pivoted_qr.cpp linear/cholesky_posterior.cpp
  geometry/bands.cpp geometry/contours.cpp geometry/grid.cpp quadrature/formula_sampler.cpp quadrature/line.cpp quadrature/panel.cpp
  common/random.cpp model/solver.cpp sampling/chains.cpp sampling/diagnostics.cpp sampling/ellipsoid.cpp sampling/nuts.cpp sampling/proposal.cpp)
list(REMOVE_ITEM sources ${hot_sources})

# What the core, its binding and its tests share, and a user of the package does not see.
add_library(plab_internal INTERFACE)
target_compile_features(plab_internal INTERFACE cxx_std_23)
target_link_libraries(plab_internal INTERFACE Eigen3::Eigen)
target_include_directories(plab_internal INTERFACE . include)
target_include_directories(plab_internal SYSTEM INTERFACE ${BOOST_HEADERS})

add_library(plab_kernels OBJECT ${hot_sources})
target_link_libraries(plab_kernels PRIVATE plab_internal)

add_library(plab_core STATIC ${sources} $<TARGET_OBJECTS:plab_kernels>)
add_library(PosteriorLab::core ALIAS plab_core)
set_target_properties(plab_core PROPERTIES OUTPUT_NAME posterior-lab-core EXPORT_NAME core)
target_sources(plab_core PUBLIC FILE_SET HEADERS BASE_DIRS include FILES ${public_headers})
target_compile_features(plab_core PUBLIC cxx_std_23)
target_link_libraries(plab_core PUBLIC Eigen3::Eigen PRIVATE $<BUILD_INTERFACE:plab_internal>)
target_precompile_headers(plab_core PRIVATE <Eigen/Core> <algorithm> <map> <memory> <optional> <span> <string> <unordered_map> <variant> <vector>)

if(EMSCRIPTEN)
  target_compile_options(plab_kernels PRIVATE -O3 -fno-lto)
  # Their loops are Eigen's or bound by memory, and unrolled would only be larger.
  set_source_files_properties(estimators/lasso.cpp formula/patch.cpp geometry/grid.cpp linear/bidiagonal.cpp
    linear/cholesky_posterior.cpp linear/factorization.cpp linear/pivoted_qr.cpp PROPERTIES COMPILE_OPTIONS -fno-unroll-loops)
  # Parts of Boost's incomplete beta function ignore the policy that they are given.
  foreach(error DOMAIN POLE OVERFLOW EVALUATION ROUNDING)
    list(APPEND quiet_boost BOOST_MATH_${error}_ERROR_POLICY=ignore_error)
  endforeach()
  set_source_files_properties(model/beta.cpp formula/special.cpp common/random.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_DEFINITIONS "${quiet_boost};BOOST_MATH_PROMOTE_DOUBLE_POLICY=false")
endif()

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/PosteriorLab)
install(TARGETS plab_core EXPORT targets FILE_SET HEADERS)
install(EXPORT targets FILE PosteriorLabTargets.cmake NAMESPACE PosteriorLab:: DESTINATION ${package})
write_basic_package_version_file(PosteriorLabConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES PosteriorLabConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/PosteriorLabConfigVersion.cmake DESTINATION ${package})
