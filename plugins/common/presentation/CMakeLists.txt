find_package(EXPAT REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)

add_library(common_presentation STATIC
  client_copy.cpp client_wording.cpp commentary.cpp letterhead.cpp logo.cpp)
target_link_libraries(common_presentation
  PUBLIC Sounding::sdk
  PRIVATE EXPAT::EXPAT ICU::uc PkgConfig::RE2 fmt::fmt)

sounding_add_locales(common_presentation)
sounding_add_presets(FOLDER common FILES presets/client-wording.yaml)
