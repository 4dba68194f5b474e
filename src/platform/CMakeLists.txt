moonhaul_package(glfw3 epoxy openal)
moonhaul_module(platform USES moonhaul_input PkgConfig::glfw3 PkgConfig::epoxy PkgConfig::openal
  PRIVATE desktop.h gamepad.h)
