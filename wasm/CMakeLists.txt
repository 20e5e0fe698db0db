# Reading and writing a call's plain data has no Emscripten in it, so the native tests run it too.
add_library(plab_binding STATIC dispatch.cpp read.cpp write.cpp)
target_include_directories(plab_binding PUBLIC .)
target_link_libraries(plab_binding PUBLIC PosteriorLab::core plab_internal)
target_precompile_headers(plab_binding REUSE_FROM plab_core)

if(NOT EMSCRIPTEN)
  return()
endif()

add_library(module OBJECT module.cpp)
target_link_libraries(module PRIVATE plab_binding)

# The kernels come first: of several copies of an Eigen routine, the linker keeps the first it meets.
add_executable(engine $<TARGET_OBJECTS:plab_kernels> $<TARGET_OBJECTS:module>)
add_executable(starter $<TARGET_OBJECTS:module> dispatch.cpp ../core/coin/coin.cpp)
target_compile_definitions(starter PRIVATE STARTER_ENGINE)
foreach(target engine starter)
  target_link_libraries(${target} PRIVATE plab_binding embind)
  set_target_properties(${target} PROPERTIES SUFFIX .cjs LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/arrays.js)
  target_link_options(${target} PRIVATE
    --js-library=${CMAKE_CURRENT_SOURCE_DIR}/arrays.js
    -sMODULARIZE           # An ES module would name a .wasm file, which bundlers then look for.
    -sENVIRONMENT=web -sFILESYSTEM=0
    -sINCOMING_MODULE_JS_API=instantiateWasm
    -sALLOW_MEMORY_GROWTH -sEXPORTED_RUNTIME_METHODS=HEAPU8
    -sTEXTDECODER=0        # The browser's decoder would drop a leading U+FEFF from a user's text.
    -sSTACK_SIZE=2MB       # Eigen's kernels overflow the default at about 200×200.
    -sDYNAMIC_EXECUTION=0  # Otherwise embind needs eval, which a Content Security Policy forbids.
    -lexports.js           # Keeps the names of imports, so that one loader serves both engines.
  )
endforeach()

add_executable(declarations declarations.cpp)
target_link_libraries(declarations PRIVATE PosteriorLab::core plab_internal)
set_target_properties(declarations PROPERTIES SUFFIX .cjs)
target_compile_options(declarations PRIVATE -O0)
target_link_options(declarations PRIVATE -O0)
add_custom_command(OUTPUT calls.d.ts COMMAND declarations > calls.d.ts DEPENDS declarations)
add_custom_target(typings ALL DEPENDS calls.d.ts)
