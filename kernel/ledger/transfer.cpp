#include "ledger/transfer.hpp"

#include "base/errors.hpp"
#include "ledger/schema.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <deque>

namespace sounding {
namespace {

using sql::Connection;

std::vector<std::string> texts(sql::Rows& rows) {
  std::vector<std::string> all;
  while (rows.next()) all.push_back(rows.text(0));
  return all;
}

class Transfer {
 public:
  Transfer(const std::filesystem::path& folder, const std::string& url)
      : from_(sql::read_sqlite(folder)), to_(sql::open_postgres(url)) {}

  std::vector<CopiedTable> run() {
    refuse_runs_in_progress();
    std::vector<CopiedTable> copied;
    from_->reading([&] {
      const auto tables =
          texts(*from_->query("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN "
                              "('workers', 'receipts')"));
      to_->transaction([&] {
        copied.clear();
        to_->script("SET LOCAL idle_in_transaction_session_timeout = 0");
        to_->lock("format");
        sql::is_current(*to_);  // Throws for a newer release's.
        refuse_data();
        sql::migrate(*to_);
        for (const std::string& table : tables) copied.push_back({table, copy(table)});
      });
    });
    to_->script("ANALYZE runs, samples, attempts, records, verdicts, charges");
    return copied;
  }

 private:
  void refuse_runs_in_progress() {
    for (const auto& id : texts(*from_->query("SELECT id FROM runs WHERE state = 'running'"))) {
      if (!from_->try_lease(id, true))
        throw InputError(id + " is running. Let it end, or stop it, first.");
    }
  }

  void refuse_data() {
    for (const auto& table : texts(*to_->query(
             "SELECT quote_ident(tablename) FROM pg_tables WHERE schemaname = current_schema()"
             " AND tablename NOT IN ('sounding_format', 'workers', 'receipts')"))) {
      to_->script("LOCK TABLE " + table);
      if (count(*to_, table) == 0) continue;
      throw InputError(fmt::format(
          "the schema already holds data, in the table {}. Nothing was copied; name an empty one.",
          table));
    }
  }

  std::int64_t copy(const std::string& table) {
    std::vector<std::string> names;
    std::vector<std::string> types;
    for (const auto columns = from_->query("SELECT name, type FROM pragma_table_info(?)", table);
         columns->next();) {
      names.push_back(columns->text(0));
      types.push_back(columns->text(1));
    }
    const char* insert =
        keep(fmt::format("INSERT INTO {} ({}) VALUES ({})", table, fmt::join(names, ", "),
                         fmt::join(std::vector<char>(names.size(), '?'), ", ")));
    for (const auto rows = from_->stream(keep("SELECT * FROM " + table)); rows->next();) {
      std::deque<std::string> owned;
      std::vector<sql::Value> values;
      for (int column = 0; column < std::ssize(types); ++column) {
        values.push_back(value_in(*rows, column, types[column], owned));
      }
      to_->change(insert, values);
    }
    if (names.front() == "key" && types.front() == "INTEGER") {
      to_->script(fmt::format(
          "SELECT setval(pg_get_serial_sequence('{0}', 'key'), max(key)) FROM {0}", table));
    }
    const std::int64_t rows = count(*from_, table);
    if (count(*to_, table) == rows) return rows;
    throw std::runtime_error(
        fmt::format("the copy of {} has not its {} rows. Nothing was kept.", table, rows));
  }

  static sql::Value value_in(sql::Rows& rows, int column, const std::string& type,
                             std::deque<std::string>& owned) {
    if (rows.is_null(column)) return {};
    if (type == "INTEGER") return rows.integer(column);
    if (type == "REAL") return rows.real(column);
    if (type == "BLOB") return sql::Blob{rows.view(column)};
    return &owned.emplace_back(rows.view(column));
  }

  std::int64_t count(Connection& connection, const std::string& table) {
    const auto rows = connection.query(keep("SELECT count(*) FROM " + table));
    rows->next();
    return rows->integer(0);
  }

  const char* keep(std::string statement) {
    return statements_.emplace_back(std::move(statement)).c_str();
  }

  std::deque<std::string> statements_;
  std::unique_ptr<Connection> from_;
  std::unique_ptr<Connection> to_;
};

}  // namespace

std::vector<CopiedTable> copy_to_postgres(const std::filesystem::path& folder,
                                          const std::string& url) {
  return Transfer(folder, url).run();
}

}  // namespace sounding
