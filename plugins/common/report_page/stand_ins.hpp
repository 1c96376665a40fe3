// A client's page holds only what it draws, and numbers in place of ids.
#pragma once

#include <sounding/json.hpp>

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>

namespace sounding::report_page {

/// An object with only these of the members.
Json pick(const Json& object, std::initializer_list<const char*> names);

/// The members of a verdict that the page shows, by the `marks` and `labels` of its judge.
Json shown_verdict(const Json& verdict, const Json& judge);

/// Gives each id of a run, a step, a figure, a table or a record the same stand-in wherever it
/// occurs.
class StandIns {
 public:
  std::string of(const std::string& id);
  std::string of_record(std::string_view output_id);

  /// For the outline of a report or of a comparison.
  void put_into(Json& outline);

 private:
  void replace(Json& value, std::string_view key);
  void replace_in_metric(Json& metric);
  void replace_in_table(Json& table);

  std::map<std::string, std::size_t> ids_;
  std::map<std::string, std::size_t> records_;
};

}  // namespace sounding::report_page
