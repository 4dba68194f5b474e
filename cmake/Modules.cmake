# How a folder becomes a library, and how it finds system packages.
find_package(PkgConfig REQUIRED)
set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)

# moonhaul_package(NAME...) makes the target PkgConfig::NAME from each pkg-config package.
function(moonhaul_package)
  foreach(name IN LISTS ARGN)
    pkg_check_modules(${name} REQUIRED IMPORTED_TARGET GLOBAL ${name})
  endforeach()
endfunction()

# The instruction sets of math/isa.h, and their compiler flags.
set(MOONHAUL_ISAS base)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND MOONHAUL_ISAS avx2 avx512)
  set(MOONHAUL_FLAGS_avx2 -mavx2 -mfma -mtune=skylake)
  set(MOONHAUL_FLAGS_avx512 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mfma -mtune=icelake-server)
endif()

# Fills a folder with headers that only include the real ones, so that an include path shows no others.
function(moonhaul_forward_headers folder)
  file(GLOB_RECURSE stale ${folder}/*.h)
  foreach(header IN LISTS ARGN)
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR}/src ${header})
    file(CONFIGURE OUTPUT ${folder}/${name} CONTENT "#include \"${header}\"\n")
    list(REMOVE_ITEM stale ${folder}/${name})
  endforeach()
  file(REMOVE ${stale} ${folder}/none)
endfunction()

# Stand-ins for the system's headers, which only src/os may include. Those of GDAL, libcurl and SDL include some
# themselves, so a target that uses those defines MOONHAUL_INDIRECT_SYSTEM_HEADERS.
set(MOONHAUL_NO_SYSTEM ${PROJECT_BINARY_DIR}/no_system)
foreach(name dirent dlfcn endian fcntl poll pthread pwd sched signal spawn termios unistd
    sys/file sys/ioctl sys/mman sys/resource sys/socket sys/stat sys/time sys/utsname sys/wait)
  file(CONFIGURE OUTPUT ${MOONHAUL_NO_SYSTEM}/${name}.h CONTENT "#pragma GCC system_header
#if __INCLUDE_LEVEL__ == 1 || !defined(MOONHAUL_INDIRECT_SYSTEM_HEADERS)
#error only src/os may include ${name}.h
#endif
#include_next <${name}.h>\n")
endforeach()

# moonhaul_module(NAME [USES LIBRARY...] [PRIVATE HEADER...] [EXCLUDE REGEX]) builds the current folder and those
# below it as the library moonhaul_NAME. It sees its own headers and the public ones of what it USES, and no others.
# Files named *_kernel.c are compiled once for each instruction set.
function(moonhaul_module name)
  cmake_parse_arguments("" "" EXCLUDE "USES;PRIVATE" ${ARGN})
  set(library moonhaul_${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  file(GLOB_RECURSE kernels *_kernel.c)
  list(FILTER sources EXCLUDE REGEX "_kernel\\.c$")
  if(_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX ${_EXCLUDE})
  endif()
  file(GLOB_RECURSE public CONFIGURE_DEPENDS *.h)
  file(GLOB private ${_PRIVATE} none)
  list(REMOVE_ITEM public ${private} none)
  moonhaul_forward_headers(${CMAKE_CURRENT_BINARY_DIR}/public ${public})
  moonhaul_forward_headers(${CMAKE_CURRENT_BINARY_DIR}/private ${private})

  add_library(${library} STATIC ${sources})
  target_include_directories(${library} PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/public
    PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/private $<$<NOT:$<STREQUAL:${name},os>>:${MOONHAUL_NO_SYSTEM}>)
  target_link_libraries(${library} PUBLIC ${_USES})
  if(NOT kernels)
    return()
  endif()
  foreach(isa IN LISTS MOONHAUL_ISAS)
    add_library(${name}_${isa} OBJECT ${kernels})
    target_include_directories(${name}_${isa} PRIVATE $<TARGET_PROPERTY:${library},INCLUDE_DIRECTORIES>)
    target_compile_options(${name}_${isa} PRIVATE ${MOONHAUL_FLAGS_${isa}} -fno-tree-slp-vectorize)
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:${name}_${isa}>)
  endforeach()
endfunction()
