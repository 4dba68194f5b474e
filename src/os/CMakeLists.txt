moonhaul_module(os USES Threads::Threads m)
target_compile_definitions(moonhaul_os PRIVATE _GNU_SOURCE)
