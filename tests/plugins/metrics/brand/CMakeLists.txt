sounding_add_test(metric_brand SOURCES field_test.cpp metric_test.cpp PLUGINS judge_brand metric_brand)
