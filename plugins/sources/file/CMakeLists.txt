sounding_add_plugin(source_file
  SOURCES file_source.cpp row_reader.cpp
  LIBRARIES fmt::fmt simdjson::simdjson)
