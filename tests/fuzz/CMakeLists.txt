# Each fuzzer has a folder of seeds and of inputs that once failed. In a build without libFuzzer it
# is a test that replays them.
add_custom_target(fuzzers)

function(sounding_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(fuzz_${name} ${name}.cpp ${arg_SOURCES})
  add_dependencies(fuzzers fuzz_${name})
  target_include_directories(fuzz_${name} PRIVATE .. "${PROJECT_SOURCE_DIR}/plugins")
  target_link_libraries(fuzz_${name} PRIVATE ${arg_LIBRARIES})
  set_target_properties(fuzz_${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
  if(SOUNDING_SANITIZE MATCHES fuzzer)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(fuzz_${name} PRIVATE fuzz_replay)
    target_compile_options(fuzz_${name} PRIVATE -O0)
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} "${CMAKE_CURRENT_SOURCE_DIR}/${name}")
  endif()
endfunction()

add_library(fuzz_replay STATIC replay.cpp)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)

sounding_add_fuzzer(devtools SOURCES ../../kernel/browser/frames.cpp LIBRARIES sounding_base)
sounding_add_fuzzer(paths LIBRARIES path_format sounding_base)
sounding_add_fuzzer(quantities LIBRARIES common_facts)
sounding_add_fuzzer(streams LIBRARIES chat_api_replies web_chat_streams)
sounding_add_fuzzer(tables LIBRARIES sounding_base PkgConfig::zip)
