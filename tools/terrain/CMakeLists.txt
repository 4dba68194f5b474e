file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(moonhaul-terrain ${sources})
target_include_directories(moonhaul-terrain PRIVATE . ${MOONHAUL_NO_SYSTEM})
# GDAL's VSIStatBufL is a struct stat64.
target_compile_definitions(moonhaul-terrain PRIVATE MOONHAUL_INDIRECT_SYSTEM_HEADERS _LARGEFILE64_SOURCE)
target_link_libraries(moonhaul-terrain PRIVATE moonhaul_sim PkgConfig::gdal PkgConfig::libcurl)
moonhaul_program(moonhaul-terrain "Moonhaul's terrain tool")
set_source_files_properties(source/read.c PROPERTIES COMPILE_OPTIONS -O3)
