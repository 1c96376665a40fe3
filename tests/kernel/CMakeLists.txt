sounding_add_test(kernel
  SOURCES config_test.cpp json_object_file_test.cpp call_limiter_test.cpp ledger_test.cpp rows_test.cpp
          schedule_test.cpp stats_test.cpp text_test.cpp time_share_test.cpp translation_test.cpp
          weighted_stats_test.cpp yaml_insertion_test.cpp
  LIBRARIES sounding_kernel)
