#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

namespace sounding {

/// A database with its prepared statements, and a short way to use them.
class SqliteConnection {
 public:
  /// The rows of one execution. Text is borrowed until the next row.
  class Rows {
   public:
    explicit Rows(SQLite::Statement& statement) : statement_(statement) {}
    Rows(const Rows&) = delete;
    Rows& operator=(const Rows&) = delete;
    ~Rows() { statement_.tryReset(); }

    bool next() { return statement_.executeStep(); }
    bool is_null(int column) const { return statement_.isColumnNull(column); }
    std::int64_t integer(int column) const { return statement_.getColumn(column).getInt64(); }
    double real(int column) const { return statement_.getColumn(column).getDouble(); }
    template <class Number>
    std::optional<Number> nullable(int column) const {
      return is_null(column) ? std::nullopt
                             : std::optional(static_cast<Number>(statement_.getColumn(column)));
    }
    std::string text(int column) const { return std::string(view(column)); }
    std::string_view view(int column) const {
      const SQLite::Column value = statement_.getColumn(column);
      return {static_cast<const char*>(value.getBlob()),
              static_cast<std::size_t>(value.getBytes())};
    }

   private:
    SQLite::Statement& statement_;
  };

  explicit SqliteConnection(const std::filesystem::path& file)
      : database(file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLite::OPEN_NOMUTEX,
                 busy_timeout_ms) {}

  /// `sql` must be a literal, since its address is the key of the prepared statement.
  template <class... Values>
  Rows query(const char* sql, const Values&... values) {
    return prepare<true>(sql, values...);
  }

  template <class... Values>
  void execute(const char* sql, const Values&... values) {
    prepare<false>(sql, values...).next();
  }

  SQLite::Database database;

 private:
  static constexpr int busy_timeout_ms = 120'000;

  /// Text must be copied only where the statement outlives the call.
  template <bool Copies, class... Values>
  Rows prepare(const char* sql, const Values&... values) {
    SQLite::Statement& statement = statements_.try_emplace(sql, database, sql).first->second;
    [[maybe_unused]] int index = 0;
    (bind<Copies>(statement, ++index, values), ...);
    return Rows(statement);
  }

  template <bool Copies, class Value>
  static void bind(SQLite::Statement& statement, int index, const Value& value) {
    if constexpr (requires { value.has_value(); }) {
      value ? bind<Copies>(statement, index, *value) : statement.bind(index);
    } else if constexpr (std::is_same_v<Value, std::string_view>) {
      statement.bind(index, std::string(value));
    } else if constexpr (std::is_same_v<Value, std::string> && !Copies) {
      statement.bindNoCopy(index, value);
    } else {
      statement.bind(index, value);
    }
  }

  std::unordered_map<const char*, SQLite::Statement> statements_;
};

}  // namespace sounding
