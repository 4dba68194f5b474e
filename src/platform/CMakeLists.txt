moonhaul_package(glfw3)
moonhaul_package(openal)

# The OpenGL 3.3 loader. Without --reproducible, glad fetches the specification from the network.
find_program(GLAD_PROGRAM glad REQUIRED)
set(glad_dir ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
  COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad_dir} c
  COMMENT "Generating the OpenGL loader" VERBATIM)
add_library(glad STATIC ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h)
target_include_directories(glad SYSTEM PUBLIC ${glad_dir}/include)
target_compile_options(glad PRIVATE -w)

moonhaul_module(platform moonhaul_base glad PkgConfig::glfw3 PkgConfig::openal)
if(TARGET moonhaul_command)
  target_link_libraries(moonhaul_platform PUBLIC moonhaul_command)
endif()
