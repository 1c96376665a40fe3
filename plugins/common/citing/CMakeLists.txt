find_package(CURL REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
pkg_check_modules(psl REQUIRED IMPORTED_TARGET libpsl)

add_library(common_citing STATIC address.cpp answer.cpp census.cpp findings.cpp)
target_link_libraries(common_citing
  PUBLIC Sounding::sdk
  PRIVATE CURL::libcurl ICU::uc PkgConfig::psl fmt::fmt simdjson::simdjson)
