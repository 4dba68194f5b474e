moonhaul_module(planet USES moonhaul_base)
