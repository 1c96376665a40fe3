# Plugins see the SDK and plugins/common, never the kernel.
include_directories("${CMAKE_CURRENT_SOURCE_DIR}")
add_compile_definitions(SOUNDING_VERSION="${PROJECT_VERSION}")

sounding_add_folders(common/*)
foreach(kind IN ITEMS platforms sources judges metrics reporters)
  sounding_add_folders(${kind}/*)
endforeach()
