# Runs experiment.yaml, and looks at what it wrote.
execute_process(
  COMMAND "${SOUNDING}" run experiment.yaml --plugin-dir "${BUILD}/plugins"
          --workspace "${BUILD}/workspace" --format json
  OUTPUT_VARIABLE result COMMAND_ERROR_IS_FATAL ANY)
string(JSON run GET "${result}" run_dir)

file(READ "${run}/outputs.json" outputs)
string(JSON found GET "${outputs}" 0 final_answer)
if(NOT found STREQUAL "哪款车适合家用？")
  message(FATAL_ERROR "expected 哪款车适合家用？, not ${found}")
endif()
