file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(moonhaul-terrain ${sources})
target_link_libraries(moonhaul-terrain PRIVATE moonhaul_sim PkgConfig::gdal PkgConfig::libcurl)
set_source_files_properties(source_read.c PROPERTIES COMPILE_OPTIONS -O3)
