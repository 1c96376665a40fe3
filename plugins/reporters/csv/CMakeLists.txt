sounding_add_plugin(reporter_csv SOURCES csv_file.cpp plugin.cpp LIBRARIES common_tabular fmt::fmt)
