# What a Windows program needs beyond its sources. On other systems, moonhaul_program() does nothing.

# moonhaul_program(TARGET [DESCRIPTION]) gives a program the manifest, which makes its paths UTF-8. With a
# description it gets the icon and a version too.
function(moonhaul_program target)
  if(NOT WIN32)
    return()
  endif()
  if(ARGC EQUAL 1)
    target_link_libraries(${target} PRIVATE windows_manifest)
    return()
  endif()
  set(description ${ARGV1})
  configure_file(${PROJECT_SOURCE_DIR}/packaging/windows/program.rc.in ${target}.rc @ONLY)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}.rc)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/${target}.rc PROPERTIES OBJECT_DEPENDS ${MOONHAUL_ICON})
  add_dependencies(${target} windows_icon)
  target_link_libraries(${target} PRIVATE windows_manifest)
endfunction()

if(NOT WIN32)
  return()
endif()
enable_language(RC)

# gcc does not align the stack for AVX on Windows (its bug 54412), so no move may count on that.
add_compile_options($<$<COMPILE_LANGUAGE:C>:-Wa,-muse-unaligned-vector-move>)
# printf is MinGW's own and knows C99, but gcc would check formats against Microsoft's.
add_compile_options($<$<COMPILE_LANGUAGE:C>:-Wno-format>)
# Its isnan() and the like mention a float whatever they are given.
add_compile_options($<$<COMPILE_LANGUAGE:C>:-Wno-float-conversion>)
add_link_options(-Wl,--stack,8388608) # as on Linux
string(APPEND CMAKE_C_STANDARD_LIBRARIES " -lws2_32 -lbcrypt") # for Mbed TLS, which has no pkg-config file to say so

set(manifest ${PROJECT_SOURCE_DIR}/packaging/windows/moonhaul.manifest)
file(CONFIGURE OUTPUT manifest.rc CONTENT "1 24 \"${manifest}\"\n") # 24 is RT_MANIFEST
set_source_files_properties(${PROJECT_BINARY_DIR}/manifest.rc PROPERTIES OBJECT_DEPENDS ${manifest})
add_library(windows_manifest OBJECT ${PROJECT_BINARY_DIR}/manifest.rc)

set(MOONHAUL_ICON ${PROJECT_BINARY_DIR}/moonhaul.ico)
add_custom_command(OUTPUT ${MOONHAUL_ICON}
  COMMAND ${PROJECT_SOURCE_DIR}/packaging/windows/icon ${MOONHAUL_ICON}
  DEPENDS packaging/windows/icon packaging/moonhaul.svg VERBATIM)
add_custom_target(windows_icon DEPENDS ${MOONHAUL_ICON})
