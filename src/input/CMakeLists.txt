moonhaul_module(input USES moonhaul_base)
