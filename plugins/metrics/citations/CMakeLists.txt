find_package(OpenSSL REQUIRED COMPONENTS Crypto)

sounding_add_plugin(metric_citations
  SOURCES actions.cpp channel_tables.cpp channels.cpp citations.cpp page_kinds.cpp passages.cpp
    placed_counts.cpp placed_course.cpp placed_findings.cpp placed_list.cpp searches.cpp
    searches_command.cpp sites.cpp source_tables.cpp wording.cpp
  LIBRARIES common_citing common_prose fmt::fmt OpenSSL::Crypto)

# Beside the publishers' rules, so that a user extends all of them in one folder.
sounding_add_presets(FOLDER common
  FILES presets/citation-words.yaml presets/page-kinds.yaml presets/sites.yaml
        presets/sites-demo.yaml)
