find_package(ICU REQUIRED COMPONENTS uc)

sounding_add_plugin(platform_chat_api
  SOURCES chat.cpp chat_api.cpp errors.cpp reply.cpp settings.cpp sources.cpp text.cpp
  LIBRARIES ICU::uc simdjson::simdjson)
