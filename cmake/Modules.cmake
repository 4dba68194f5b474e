# How a folder becomes a library, and how it finds system packages.
find_package(PkgConfig REQUIRED)
set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)

# moonhaul_package(NAME) makes the target PkgConfig::NAME from the pkg-config package NAME.
function(moonhaul_package name)
  if(NOT TARGET PkgConfig::${name})
    pkg_check_modules(${name} REQUIRED IMPORTED_TARGET GLOBAL ${name})
  endif()
endfunction()

# moonhaul_module(NAME LIBRARY...) builds the current folder's C files as the library moonhaul_NAME.
function(moonhaul_module name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  add_library(moonhaul_${name} STATIC ${sources})
  target_include_directories(moonhaul_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(moonhaul_${name} PUBLIC ${ARGN})
endfunction()
