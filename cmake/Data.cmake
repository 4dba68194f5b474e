# Mirrors data/ into the build tree, at the place where an installed program finds it too.
set(MOONHAUL_DATA_DIR ${PROJECT_BINARY_DIR}/share/moonhaul)
file(GLOB_RECURSE data_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/data ${PROJECT_SOURCE_DIR}/data/*)
list(FILTER data_files EXCLUDE REGEX "^moon/") # the built-in Moon's sources; only its pack ships
foreach(file IN LISTS data_files)
  configure_file(data/${file} ${MOONHAUL_DATA_DIR}/${file} COPYONLY)
endforeach()
