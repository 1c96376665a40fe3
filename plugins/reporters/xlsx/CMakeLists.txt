pkg_check_modules(xlsxwriter REQUIRED IMPORTED_TARGET xlsxwriter)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)

sounding_add_plugin(reporter_xlsx
  SOURCES
    board_sheets.cpp cell_text.cpp chart.cpp cover_sheet.cpp figure_sheets.cpp front_sheet.cpp
    metric_tables.cpp plugin.cpp record_sheets.cpp table_sheet.cpp workbook.cpp
  LIBRARIES
    common_citing common_presentation common_tabular PkgConfig::RE2 PkgConfig::xlsxwriter fmt::fmt)
