moonhaul_module(planet moonhaul_base)
