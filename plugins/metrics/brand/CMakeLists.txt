sounding_add_plugin(metric_brand
  SOURCES findings.cpp plugin.cpp spellings.cpp standings.cpp verdict.cpp
  LIBRARIES common_prose fmt::fmt simdjson::simdjson)
