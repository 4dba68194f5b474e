moonhaul_module(os USES Threads::Threads m)
