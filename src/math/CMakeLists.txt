moonhaul_module(math USES moonhaul_os)
