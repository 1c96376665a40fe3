sounding_add_plugin(metric_brand
  SOURCES findings.cpp plugin.cpp standings.cpp verdict.cpp
  LIBRARIES fmt::fmt simdjson::simdjson)
