sounding_add_plugin(metric_brand
  SOURCES brand_key.cpp figures.cpp misses.cpp name_notices.cpp notices.cpp other_brands.cpp
    plugin.cpp rivals.cpp rivals_command.cpp rivals_list.cpp rivals_tracking.cpp
    spellings.cpp standings.cpp tables.cpp verdict.cpp
  LIBRARIES common_prose fmt::fmt simdjson::simdjson)
