find_package(ICU REQUIRED COMPONENTS uc)

file(GLOB presets CONFIGURE_DEPENDS presets/*.yaml)

sounding_add_plugin(platform_chat_api
  SOURCES anthropic.cpp chat.cpp chat_api.cpp credentials.cpp dashscope.cpp errors.cpp gemini.cpp
          mode.cpp parser.cpp reader.cpp reply.cpp responses.cpp settings.cpp sources.cpp text.cpp
  LIBRARIES ICU::uc simdjson::simdjson
  PRESETS ${presets})
