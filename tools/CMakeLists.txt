add_subdirectory(builtin)

pkg_check_modules(gdal IMPORTED_TARGET GLOBAL gdal>=3.4)
pkg_check_modules(libcurl IMPORTED_TARGET GLOBAL libcurl)
if(gdal_FOUND AND libcurl_FOUND)
  add_subdirectory(terrain)
else()
  message(STATUS "GDAL 3.4 or libcurl is missing, so the game is built without moonhaul-terrain")
endif()
