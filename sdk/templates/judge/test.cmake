# Runs experiment.yaml, and looks at what it wrote.
execute_process(
  COMMAND "${SOUNDING}" run experiment.yaml --plugin-dir "${BUILD}/plugins"
          --workspace "${BUILD}/workspace" --format json
  OUTPUT_VARIABLE result COMMAND_ERROR_IS_FATAL ANY)
string(JSON run GET "${result}" run_dir)

file(READ "${run}/metrics.json" metrics)
string(JSON found GET "${metrics}" accuracy total accuracy)
if(NOT found STREQUAL "0.5")
  message(FATAL_ERROR "expected 0.5, not ${found}")
endif()
