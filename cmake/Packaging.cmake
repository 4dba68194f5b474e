# Install rules, and what CPack makes of them: a .deb, and an archive that runs from wherever it is unpacked.
# The programs look for their data in ../share/moonhaul, so these folders are fixed relative to the prefix.
set(programs moonhaul)
if(TARGET moonhaul-terrain)
  list(APPEND programs moonhaul-terrain)
endif()
if(WIN32) # tools/build-windows adds what belongs to the libraries, and packs the folder
  if(TARGET moonhaul-console)
    list(APPEND programs moonhaul-console)
  endif()
  install(TARGETS ${programs} RUNTIME DESTINATION .)
  install(DIRECTORY ${MOONHAUL_DATA_DIR} DESTINATION share)
  install(FILES README.md CHANGELOG.md DESTINATION "Moonhaul manual")
  install(DIRECTORY docs DESTINATION "Moonhaul manual")
  return()
endif()

install(TARGETS ${programs} RUNTIME DESTINATION bin)
install(DIRECTORY ${MOONHAUL_DATA_DIR} DESTINATION share)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/moonhaul)
install(DIRECTORY docs DESTINATION share/doc/moonhaul)
if(MOONHAUL_WINDOW)
  install(FILES packaging/moonhaul.desktop DESTINATION share/applications)
  install(FILES packaging/moonhaul.svg DESTINATION share/icons/hicolor/scalable/apps)
endif()

if(NOT CMAKE_CROSSCOMPILING)
  foreach(program IN LISTS programs)
    set(page ${PROJECT_BINARY_DIR}/${program}.6.gz)
    install(CODE "
      execute_process(COMMAND [[${PROJECT_SOURCE_DIR}/packaging/man-page]] [[$<TARGET_FILE:${program}>]]
        COMMAND gzip -9n OUTPUT_FILE [[${page}]] RESULTS_VARIABLE results)
      if(NOT results STREQUAL [[0;0]])
        message(FATAL_ERROR [[The man page of ${program} could not be made]])
      endif()")
    install(FILES ${page} DESTINATION share/man/man6)
  endforeach()
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_FILE_NAME moonhaul-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Moonhaul project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${PROJECT_DESCRIPTION}")
set(CPACK_PACKAGE_DESCRIPTION "Fly cargo between bases on the Moon at true scale, repeat the Apollo
landings, and import NASA's heightmaps to fly over them.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(MOONHAUL_WINDOW)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libgl1) # loaded at run time, so dpkg-shlibdeps cannot see it
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
include(CPack)
