#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace sounding {

struct CopiedTable {
  std::string name;
  std::int64_t rows = 0;
};

/// Copies a SQLite ledger into an empty PostgreSQL schema: all of it, or nothing.
std::vector<CopiedTable> copy_to_postgres(const std::filesystem::path& file,
                                          const std::string& url);

/// Copies a PostgreSQL ledger, as it is at one moment, into a new SQLite file.
void copy_from_postgres(const std::string& url, const std::filesystem::path& file);

}  // namespace sounding
