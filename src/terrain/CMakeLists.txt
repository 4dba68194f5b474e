foreach(package sqlite3 libzstd libxxhash)
  moonhaul_package(${package})
endforeach()
moonhaul_module(terrain moonhaul_planet PkgConfig::sqlite3 PkgConfig::libzstd PkgConfig::libxxhash)

# Their loops over whole tiles are written to be vectorised.
file(GLOB sample_loops CONFIGURE_DEPENDS pack_tile.c pack_filter.c pack_raster*.c survey.c worldgen.c)
set_source_files_properties(${sample_loops} PROPERTIES COMPILE_OPTIONS -O3)
