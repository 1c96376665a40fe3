sounding_add_plugin(metric_citations SOURCES citations.cpp LIBRARIES common_citing fmt::fmt)
