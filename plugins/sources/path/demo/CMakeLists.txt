sounding_bundle(sounding::path::demo demo_script page/main.tsx js)
sounding_bundle(sounding::path::demo demo_style page/style.css css)

add_library(path_demo STATIC content.cpp server.cpp site.cpp demo_script.cpp demo_style.cpp)
target_link_libraries(path_demo PUBLIC Sounding::sdk PRIVATE httplib::httplib fmt::fmt)
