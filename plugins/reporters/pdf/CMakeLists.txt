sounding_add_plugin(reporter_pdf SOURCES plugin.cpp LIBRARIES common_report_page fmt::fmt)
