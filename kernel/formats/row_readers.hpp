// The readers that read_rows chooses from.
#pragma once

#include "formats/rows.hpp"

namespace sounding {

void read_json(const RowFile& file, const RowVisitor& visit);
void read_json_lines(const RowFile& file, const RowVisitor& visit);
void read_yaml(const RowFile& file, const RowVisitor& visit);
void read_csv(const RowFile& file, const RowVisitor& visit);
void read_tsv(const RowFile& file, const RowVisitor& visit);
void read_text_lines(const RowFile& file, const RowVisitor& visit);
void read_xlsx(const RowFile& file, const RowVisitor& visit);

}  // namespace sounding
