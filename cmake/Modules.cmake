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

# The instruction sets of base/isa.h, and their compiler flags.
set(MOONHAUL_ISAS base)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND MOONHAUL_ISAS avx2 avx512)
  set(MOONHAUL_FLAGS_avx2 -mavx2 -mfma -mtune=skylake)
  set(MOONHAUL_FLAGS_avx512 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mfma -mtune=icelake-server)
endif()

# moonhaul_module(NAME LIBRARY...) builds the current folder's C files as the library moonhaul_NAME.
# Files named *_kernel.c are compiled once for each instruction set.
function(moonhaul_module name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  file(GLOB kernels CONFIGURE_DEPENDS *_kernel.c)
  list(FILTER sources EXCLUDE REGEX "_kernel\\.c$")
  add_library(moonhaul_${name} STATIC ${sources})
  target_include_directories(moonhaul_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(moonhaul_${name} PUBLIC ${ARGN})
  if(NOT kernels)
    return()
  endif()
  foreach(isa IN LISTS MOONHAUL_ISAS)
    add_library(${name}_${isa} OBJECT ${kernels})
    target_include_directories(${name}_${isa} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_options(${name}_${isa} PRIVATE ${MOONHAUL_FLAGS_${isa}} -fno-tree-slp-vectorize)
    target_sources(moonhaul_${name} PRIVATE $<TARGET_OBJECTS:${name}_${isa}>)
  endforeach()
endfunction()
