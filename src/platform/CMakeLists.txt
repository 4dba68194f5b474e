moonhaul_package(glfw3 epoxy sdl2)
moonhaul_module(platform USES moonhaul_input PkgConfig::glfw3 PkgConfig::epoxy PkgConfig::sdl2
  PRIVATE desktop.h sdl.h)
target_compile_definitions(moonhaul_platform PRIVATE MOONHAUL_INDIRECT_SYSTEM_HEADERS)
