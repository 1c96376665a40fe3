file(GLOB sources CONFIGURE_DEPENDS *.cpp evaluate/*.cpp model/*.cpp)
sounding_add_plugin(judge_brand
  SOURCES ${sources}
  LIBRARIES common_brands fmt::fmt simdjson::simdjson
  PAGES page/main.ts)
sounding_embed(judge_brand verdict_schema verdict.schema.json)
