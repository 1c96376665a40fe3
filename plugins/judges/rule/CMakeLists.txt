find_package(ICU REQUIRED COMPONENTS uc)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)

sounding_add_plugin(judge_rule SOURCES matching.cpp rule.cpp LIBRARIES ICU::uc PkgConfig::RE2)
