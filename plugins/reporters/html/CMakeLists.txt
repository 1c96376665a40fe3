find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_program(ESBUILD esbuild REQUIRED)

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS page/*)

# Bundles `entry` into the C++ string `name`: esbuild writes the literal around its own output.
function(bundle name entry language)
  add_custom_command(
    OUTPUT ${name}.cpp
    COMMAND "${ESBUILD}" "${CMAKE_CURRENT_SOURCE_DIR}/${entry}" --outfile=${name}.cpp
            --bundle --minify --charset=utf8 --target=es2020 --log-level=warning
            "--banner:${language}=namespace sounding::html { extern const char* const ${name} = R\"page("
            "--footer:${language}=)page\"$<SEMICOLON> }"
    DEPENDS ${page_sources} tsconfig.json
    COMMENT "Bundling ${entry}"
    VERBATIM)
  set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp"
    PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()

bundle(page_script page/main.ts js)
bundle(page_style page/style/style.css css)

sounding_add_plugin(reporter_html
  SOURCES document.cpp plugin.cpp page_script.cpp page_style.cpp
  LIBRARIES common_citing fmt::fmt OpenSSL::Crypto)
