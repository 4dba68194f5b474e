moonhaul_package(libzstd)
moonhaul_module(game moonhaul_flight moonhaul_terrain PkgConfig::libzstd)
