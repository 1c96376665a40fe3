sounding_add_test(judge_brand RECORDINGS
  SOURCES field_test.cpp judge_test.cpp matching_test.cpp model_test.cpp names_test.cpp
    opinions_test.cpp
  LIBRARIES common_brands
  PLUGINS judge_brand)
