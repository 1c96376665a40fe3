sounding_add_test(judge_brand RECORDINGS
  SOURCES field_test.cpp judge_test.cpp matching_test.cpp model_test.cpp names_test.cpp
  LIBRARIES brand_matching
  PLUGINS judge_brand)
