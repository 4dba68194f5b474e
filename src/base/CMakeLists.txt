moonhaul_package(stb libpng libdeflate libcjson libzstd)
moonhaul_module(base USES moonhaul_math PkgConfig::stb PkgConfig::libpng PkgConfig::libdeflate PkgConfig::libcjson
  PkgConfig::libzstd)
target_compile_definitions(moonhaul_base PUBLIC MOONHAUL_VERSION="${PROJECT_VERSION}")
