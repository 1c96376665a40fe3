pkg_check_modules(xlsxwriter REQUIRED IMPORTED_TARGET xlsxwriter)

sounding_add_plugin(reporter_xlsx
  SOURCES brand_sheet.cpp cell_text.cpp figures_sheet.cpp plugin.cpp report.cpp run_status.cpp
          workbook.cpp
  LIBRARIES PkgConfig::xlsxwriter fmt::fmt)
