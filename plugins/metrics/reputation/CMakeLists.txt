sounding_add_plugin(metric_reputation
  SOURCES alerts.cpp counts.cpp gaps.cpp notices.cpp plugin.cpp queue.cpp summary.cpp tables.cpp
    themes.cpp verdict.cpp
  LIBRARIES common_citing_answer common_prose fmt::fmt simdjson::simdjson)
