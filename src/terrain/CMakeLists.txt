moonhaul_package(sqlite3 libxxhash)
moonhaul_module(terrain USES moonhaul_planet PkgConfig::sqlite3 PkgConfig::libxxhash
  PRIVATE pack/catalogue.h pack/vfs.h build/filter.h build/plan.h height/highlands.h
  height/internal.h height/landform.h height/levelling.h height/named_craters.h height/patch_kernel.h height/scatter.h
  height/simplex.h height/anchors.h height/bend.h height/memo.h height/stack.h pack/footprint.h
  pack/cache.h pack/sheet.h pack/store.h height/regolith/*.h height/relief/*.h
  caves/dig.h caves/field.h caves/fit.h)

# Their loops over whole tiles are written to be vectorised.
set_source_files_properties(pack/tile.c build/filter.c build/raster.c build/raster_source.c build/worldgen.c
  caves/field.c height/bend.c height/survey.c height/relief/sharpening.c PROPERTIES COMPILE_OPTIONS -O3)
