moonhaul_package(glfw3 openal)

# The OpenGL 3.3 loader. Without --reproducible, glad fetches the specification from the network.
find_program(GLAD_PROGRAM glad REQUIRED)
set(glad_dir ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
  COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad_dir} c
  COMMENT "Generating the OpenGL loader" VERBATIM)
add_library(glad STATIC ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h)
target_include_directories(glad SYSTEM PUBLIC ${glad_dir}/include)
target_compile_options(glad PRIVATE -w)

moonhaul_module(platform USES moonhaul_input glad PkgConfig::glfw3 PkgConfig::openal PRIVATE gamepad.h)
