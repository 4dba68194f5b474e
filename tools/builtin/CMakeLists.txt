# The built-in packs. Their builder has its own copies of the few sources it needs, so that no other change
# makes them again and no sanitizer slows it down.
set(source_dir ${PROJECT_SOURCE_DIR}/src)
get_target_property(os moonhaul_os SOURCES)
get_target_property(os_definitions moonhaul_os COMPILE_DEFINITIONS)
get_target_property(os_libraries moonhaul_os LINK_LIBRARIES)
file(GLOB families CONFIGURE_DEPENDS ${source_dir}/terrain/pack/*.c ${source_dir}/terrain/build/*.c)
set(sources base/colour.c base/field.c base/image.c base/ini.c base/number.c base/options.c base/pool.c base/progress.c base/spelling.c
  base/text.c math/exact.c math/quat.c planet/body.c planet/cube.c planet/geo.c)
list(TRANSFORM sources PREPEND ${source_dir}/)

add_executable(moonhaul-builtin main.c ${sources} ${families} ${os})
set_source_files_properties(${os} PROPERTIES COMPILE_DEFINITIONS "${os_definitions}")
set_source_files_properties(main.c PROPERTIES INCLUDE_DIRECTORIES ${MOONHAUL_NO_SYSTEM})
target_include_directories(moonhaul-builtin PRIVATE ${source_dir})
target_compile_definitions(moonhaul-builtin PRIVATE MOONHAUL_VERSION="${PROJECT_VERSION}")
target_compile_options(moonhaul-builtin PRIVATE -O3 -fno-sanitize=all)
target_link_options(moonhaul-builtin PRIVATE -fno-sanitize=all)
target_link_libraries(moonhaul-builtin PRIVATE PkgConfig::stb PkgConfig::libpng PkgConfig::libdeflate PkgConfig::sqlite3
  PkgConfig::libzstd PkgConfig::libxxhash ${os_libraries})
moonhaul_program(moonhaul-builtin)

set(data_dir ${PROJECT_SOURCE_DIR}/data)
set(packs ${MOONHAUL_DATA_DIR}/terrain/moon.pack ${MOONHAUL_DATA_DIR}/terrain/mars.pack)
add_custom_command(OUTPUT ${packs}
  COMMAND moonhaul-builtin build ${data_dir}
  DEPENDS moonhaul-builtin ${data_dir}/moon/heights.png ${data_dir}/moon/albedo.jpg
    ${data_dir}/bodies/moon.ini ${data_dir}/bodies/mars.ini
  COMMENT "Making the built-in Moon and Mars" VERBATIM)
add_custom_target(built_in_packs ALL DEPENDS ${packs})
add_dependencies(moonhaul_terrain built_in_packs)
