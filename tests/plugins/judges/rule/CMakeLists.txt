sounding_add_test(judge_rule SOURCES rule_test.cpp PLUGINS judge_rule)
