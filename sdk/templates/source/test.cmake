# Runs experiment.yaml, and looks at what it wrote.
execute_process(
  COMMAND "${SOUNDING}" run experiment.yaml --plugin-dir "${BUILD}/plugins"
          --workspace "${BUILD}/workspace" --format json
  OUTPUT_VARIABLE result COMMAND_ERROR_IS_FATAL ANY)
string(JSON run GET "${result}" run_dir)

file(READ "${run}/outputs.json" outputs)
string(JSON found GET "${outputs}" 1 text)
if(NOT found STREQUAL "第二条")
  message(FATAL_ERROR "expected 第二条, not ${found}")
endif()
