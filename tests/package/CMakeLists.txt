# A user's project. `./dev test` builds it against an installed copy of the core.
cmake_minimum_required(VERSION 4.4)
project(PosteriorLabUser LANGUAGES CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

find_package(PosteriorLab 0.1 REQUIRED)

add_executable(user main.cpp)
target_link_libraries(user PRIVATE PosteriorLab::core)

enable_testing()
add_test(NAME "a user's program gets its answers" COMMAND user)

get_target_property(header_folder PosteriorLab::core HEADER_DIRS)
file(GLOB published RELATIVE ${header_folder} ${header_folder}/*)
if(NOT published STREQUAL "plab")
  message(FATAL_ERROR "Only plab/ belongs on a user's include path, which has: ${published}")
endif()
