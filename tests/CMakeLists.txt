find_package(Catch2 REQUIRED)

set(CMAKE_UNITY_BUILD OFF)

add_library(test_support STATIC support/main.cpp support/shared_data.cpp)
target_include_directories(test_support PUBLIC . "${PROJECT_SOURCE_DIR}/plugins")
target_link_libraries(test_support PUBLIC sounding_check Catch2::Catch2)

# sounding_add_test(<name> [RECORDINGS] SOURCES <file>... [LIBRARIES <library>...]
#                   [PLUGINS <target>...])
# With RECORDINGS, the cases tagged [recordings] are a second test, which can be skipped.
function(sounding_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg RECORDINGS "" "SOURCES;LIBRARIES;PLUGINS")
  add_executable(test_${name} ${arg_SOURCES})
  target_link_libraries(test_${name} PRIVATE test_support ${arg_LIBRARIES})
  target_compile_options(test_${name} PRIVATE -O0) # Compiling takes far longer than running.
  set_target_properties(test_${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
  if(arg_PLUGINS)
    add_dependencies(test_${name} ${arg_PLUGINS})
  endif()
  set(folder WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  if(arg_RECORDINGS)
    add_test(NAME ${name} COMMAND test_${name} "~[recordings]" ${folder})
    add_test(NAME ${name}_recordings COMMAND test_${name} "[recordings]" ${folder})
    set_tests_properties(${name}_recordings PROPERTIES
      SKIP_REGULAR_EXPRESSION "the recordings are absent")
  else()
    add_test(NAME ${name} COMMAND test_${name} ${folder})
  endif()
endfunction()

add_executable(sounding_on_virtual_clock support/virtual_clock_main.cpp)
target_link_libraries(sounding_on_virtual_clock PRIVATE sounding_cli)
set_target_properties(sounding_on_virtual_clock PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# The end-to-end tests build these outside the tree. Naming them here lets lint see them.
file(GLOB_RECURSE built_elsewhere CONFIGURE_DEPENDS
  ../sdk/examples/*.c ../sdk/examples/*.cpp ../sdk/templates/*.cpp abi/*.c e2e/*.c e2e/*.cpp)
add_library(built_elsewhere OBJECT EXCLUDE_FROM_ALL ${built_elsewhere})
target_link_libraries(built_elsewhere PRIVATE Sounding::sdk)

target_compile_options(test_support PRIVATE -O0)
sounding_add_folders(*)
sounding_add_folders(plugins/*/*)
