#pragma once

namespace SQLite {
class Database;
}

namespace sounding {

/// Brings the database to this release's format, or throws if it is newer. The caller makes sure
/// that no other process does so at the same time.
void migrate(SQLite::Database& database);

}  // namespace sounding
