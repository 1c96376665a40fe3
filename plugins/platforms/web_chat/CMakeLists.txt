file(GLOB sources CONFIGURE_DEPENDS *.cpp calibration/*.cpp streams/*.cpp)
file(GLOB presets CONFIGURE_DEPENDS presets/*.yaml)

sounding_add_plugin(platform_web_chat
  SOURCES ${sources}
  LIBRARIES fmt::fmt simdjson::simdjson
  PRESETS ${presets})
target_include_directories(platform_web_chat PRIVATE .)
