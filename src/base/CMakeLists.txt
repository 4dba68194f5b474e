moonhaul_module(base Threads::Threads m)
target_compile_definitions(moonhaul_base PUBLIC MOONHAUL_VERSION="${PROJECT_VERSION}")
