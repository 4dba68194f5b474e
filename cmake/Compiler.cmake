# Language level, warnings and floating-point rules for every target.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wformat=2
  -Werror=implicit-function-declaration)
# No fused multiply-add unless a file asks for it: flights must repeat bit for bit on every machine.
add_compile_options(-ffp-contract=off -fno-math-errno)
if(MOONHAUL_WERROR)
  add_compile_options(-Werror)
endif()
if(MOONHAUL_SANITIZE)
  add_compile_options(-fsanitize=${MOONHAUL_SANITIZE} -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=${MOONHAUL_SANITIZE})
  add_compile_definitions(MOONHAUL_SANITIZED)
endif()
add_compile_options(-Wno-missing-field-initializers) # tables name only the fields they use
