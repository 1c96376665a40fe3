sounding_add_test(kernel
  SOURCES config_test.cpp lane_test.cpp ledger_test.cpp rows_test.cpp stats_test.cpp
  LIBRARIES sounding_kernel)

# The examples are built outside the tree by the end-to-end tests. Naming them here lets lint see them.
add_library(examples OBJECT EXCLUDE_FROM_ALL
  ../../examples/c-judge/brief.c ../../examples/cpp-judge/has_word.cpp)
target_link_libraries(examples PRIVATE Sounding::sdk)
