add_executable(moonhaul main.c)
target_link_libraries(moonhaul PRIVATE moonhaul_base)
