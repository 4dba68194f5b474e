# The subcommands are a library, so that tests can link them. Those in window/ need the window.
if(MOONHAUL_WINDOW)
  find_library(ZINT_LIBRARY zint REQUIRED)
  moonhaul_module(app USES moonhaul_client ${ZINT_LIBRARY} EXCLUDE "/main\\.c$")
else()
  moonhaul_module(app USES moonhaul_session moonhaul_render EXCLUDE "/main\\.c$|/app/window/")
endif()
target_compile_definitions(moonhaul_app PUBLIC MOONHAUL_WINDOW=$<BOOL:${MOONHAUL_WINDOW}>)

add_executable(moonhaul main.c)
target_include_directories(moonhaul PRIVATE ${MOONHAUL_NO_SYSTEM})
target_link_libraries(moonhaul PRIVATE moonhaul_app)
