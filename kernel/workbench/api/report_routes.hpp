// Reports to send, their links, and the agency whose name they bear.
#pragma once

#include "workbench/api/api.hpp"

namespace sounding::workbench {

Response list_reports(const Exchange& exchange);
Response send_report_file(const Exchange& exchange);
Response list_report_formats(const Exchange& exchange);
Response list_months(const Exchange& exchange);
Response make_report(const ChildExchange& exchange);
Response archive_report(const Exchange& exchange);
Response delete_report(const Exchange& exchange);
Response add_report_link(const Exchange& exchange);
Response revoke_report_link(const Exchange& exchange);

Response show_agency(const Exchange& exchange);
Response send_agency_logo(const Exchange& exchange);
Response put_agency(const Exchange& exchange);

}  // namespace sounding::workbench
