moonhaul_package(libuv)
# Mbed TLS 2 has no pkg-config file.
find_path(MBEDTLS_INCLUDE_DIR mbedtls/ssl.h REQUIRED)
foreach(name mbedtls mbedx509 mbedcrypto)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  list(APPEND tls_libraries ${${name}_LIBRARY})
endforeach()
moonhaul_module(net USES moonhaul_sim PkgConfig::libuv ${tls_libraries} PRIVATE client/connection.h)
target_include_directories(moonhaul_net SYSTEM PRIVATE ${MBEDTLS_INCLUDE_DIR})
# For the headers of libuv and Mbed TLS.
file(GLOB transport transport/*.c)
set_source_files_properties(${transport} PROPERTIES COMPILE_DEFINITIONS "_DEFAULT_SOURCE;MOONHAUL_INDIRECT_SYSTEM_HEADERS")
