cmake_minimum_required(VERSION 3.18)
project(moonhaul VERSION 1.0.0 DESCRIPTION "A lunar lander game on the real Moon" LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(MOONHAUL_WINDOW "Build the window, GL and sound; without them only the headless commands exist" ON)
option(MOONHAUL_TESTS "Build the tests" OFF)
option(MOONHAUL_WERROR "Treat warnings as errors" OFF)
set(MOONHAUL_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

include(cmake/Compiler.cmake)
include(cmake/Modules.cmake)
include(cmake/Data.cmake)

# Each folder uses only those before it.
add_subdirectory(src/base)
add_subdirectory(src/planet)
add_subdirectory(src/terrain)

add_subdirectory(src/app)

if(MOONHAUL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
