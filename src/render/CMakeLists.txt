moonhaul_module(render USES moonhaul_terrain PRIVATE cast/*.h sky/*.h tiles/*.h)
