moonhaul_package(stb libpng libcjson libzstd)
moonhaul_module(base USES moonhaul_math PkgConfig::stb PkgConfig::libpng PkgConfig::libcjson PkgConfig::libzstd)
target_compile_definitions(moonhaul_base PUBLIC MOONHAUL_VERSION="${PROJECT_VERSION}")
