file(GLOB sources CONFIGURE_DEPENDS *.cpp drafting/*.cpp evaluate/*.cpp model/*.cpp)
sounding_add_plugin(judge_brand
  SOURCES ${sources}
  LIBRARIES common_brands common_facts fmt::fmt simdjson::simdjson
  PRESETS presets/questions-en.yaml presets/questions-zh.yaml PRESET_FOLDER brand
  PAGES page/main.ts)
sounding_embed(judge_brand verdict_schema verdict.schema.json)
