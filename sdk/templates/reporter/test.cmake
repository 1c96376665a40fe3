# Runs experiment.yaml, and looks at what it wrote.
execute_process(
  COMMAND "${SOUNDING}" run experiment.yaml --plugin-dir "${BUILD}/plugins"
          --workspace "${BUILD}/workspace" --format json
  OUTPUT_VARIABLE result COMMAND_ERROR_IS_FATAL ANY)
string(JSON run GET "${result}" run_dir)

file(STRINGS "${run}/my_plugin.txt" lines)
list(GET lines 2 found)
if(NOT found STREQUAL "o000001-2 ok")
  message(FATAL_ERROR "expected o000001-2 ok, not ${found}")
endif()
