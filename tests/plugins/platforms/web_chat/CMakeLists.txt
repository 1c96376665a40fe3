find_package(OpenSSL REQUIRED COMPONENTS Crypto)

set(plugin "${PROJECT_SOURCE_DIR}/plugins/platforms/web_chat")
file(GLOB readers CONFIGURE_DEPENDS "${plugin}/streams/*.cpp")

sounding_add_test(web_chat_streams
  SOURCES streams_test.cpp ${readers}
  LIBRARIES fmt::fmt OpenSSL::Crypto simdjson::simdjson)
target_include_directories(test_web_chat_streams PRIVATE "${plugin}")
