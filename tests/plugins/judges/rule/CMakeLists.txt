sounding_add_test(judge_rule
  SOURCES expected_test.cpp keyword_test.cpp rule_test.cpp
  PLUGINS judge_rule)
