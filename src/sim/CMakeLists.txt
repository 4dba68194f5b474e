moonhaul_module(sim USES moonhaul_flight)
