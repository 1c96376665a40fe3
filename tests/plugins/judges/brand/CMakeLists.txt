sounding_add_test(judge_brand
  SOURCES judge_test.cpp matching_test.cpp model_test.cpp
  LIBRARIES brand_matching
  PLUGINS judge_brand)
