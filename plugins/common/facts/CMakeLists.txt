find_package(OpenSSL REQUIRED COMPONENTS Crypto)

file(GLOB sources CONFIGURE_DEPENDS quantities/*.cpp sheet/*.cpp)
add_library(common_facts STATIC ${sources})
sounding_embed(common_facts fact_attributes data/attributes.txt)
sounding_embed(common_facts fact_units data/units.txt)
sounding_embed(common_facts fact_words data/words.txt)
target_link_libraries(common_facts PUBLIC common_prose PRIVATE OpenSSL::Crypto fmt::fmt)
sounding_add_locales(common_facts)
