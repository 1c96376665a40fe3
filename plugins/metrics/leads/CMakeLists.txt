find_package(OpenSSL REQUIRED COMPONENTS Crypto)

sounding_add_plugin(metric_leads
  SOURCES
    commands.cpp follow_up.cpp lead.cpp lead_list.cpp list_output.cpp people.cpp plugin.cpp
    removal.cpp sheet.cpp threads.cpp
  LIBRARIES fmt::fmt OpenSSL::Crypto
  PRESETS presets/nicknames-common.yaml
  PRESET_FOLDER leads)
