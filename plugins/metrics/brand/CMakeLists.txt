sounding_add_plugin(metric_brand
  SOURCES brand_key.cpp context.cpp facets.cpp figures.cpp gist.cpp misses.cpp name_notices.cpp
    notices.cpp other_brands.cpp plugin.cpp rivals.cpp rivals_command.cpp rivals_list.cpp
    rivals_tracking.cpp spellings.cpp standings.cpp tables.cpp verdict.cpp workbook.cpp
    advice_command.cpp question_yield.cpp trial_command.cpp
  LIBRARIES common_prose fmt::fmt simdjson::simdjson)
