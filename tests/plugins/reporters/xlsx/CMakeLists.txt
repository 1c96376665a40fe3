pkg_check_modules(workbook_reading REQUIRED IMPORTED_TARGET libzip pugixml)

sounding_add_test(reporter_xlsx
  SOURCES saved_workbook.cpp xlsx_test.cpp
  LIBRARIES PkgConfig::workbook_reading
  PLUGINS reporter_xlsx)
