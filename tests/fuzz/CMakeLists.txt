# Every fuzz_NAME.c here becomes the libFuzzer program tests/fuzz_NAME, and a short, seeded run of it is a
# test. Files in corpus/NAME, where that exists, are its starting inputs.
if(NOT CMAKE_C_COMPILER_ID MATCHES Clang)
  message(FATAL_ERROR "MOONHAUL_FUZZ needs clang: add -DCMAKE_C_COMPILER=clang")
endif()

set(modules "")
foreach(module IN LISTS MOONHAUL_MODULES)
  list(APPEND modules moonhaul_${module})
  target_compile_options(moonhaul_${module} PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp
    -fsanitize-coverage-ignorelist=${CMAKE_CURRENT_SOURCE_DIR}/uncounted.txt)
endforeach()

file(GLOB harnesses CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} fuzz_*.c)
foreach(source IN LISTS harnesses)
  string(REGEX REPLACE "fuzz_(.*)\\.c" "\\1" name ${source})
  add_executable(fuzz_${name} ${source})
  target_compile_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz_${name} PRIVATE ${modules} test_support)
  # Beside the other tests, where the shipped data is one folder up.
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

  set(corpus ${CMAKE_CURRENT_BINARY_DIR}/${name})
  file(GLOB seeds corpus/${name}/*)
  file(MAKE_DIRECTORY ${corpus})
  file(COPY ${seeds} DESTINATION ${corpus})
  moonhaul_test(fuzz_${name} fuzz_${name} -seed=1 -runs=2000 -max_total_time=2 ${corpus})
endforeach()
