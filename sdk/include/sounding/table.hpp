// A metric's tables, described so that any reporter can draw them.
#pragma once

#include <sounding/figure.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sounding {

/// The records behind a column's cells, by the facets that the metric gave them. In a facet, `{}`
/// stands for any of the row's keys.
struct Evidence {
  std::vector<std::string> among;  ///< A record that the cell is over has all of these.
  std::string counted;             ///< Of those, one with this is in the numerator.
  std::string platform;            ///< Where the column is of one platform.

  static void members(auto& self, auto& member) {
    member("among", self.among);
    member("counted", self.counted, Written::unless_empty);
    member("platform", self.platform, Written::unless_empty);
  }
};

/// Where a page puts a column. A sheet has them all side by side.
enum class Role : std::uint8_t {
  cell,
  address,  ///< The link of the row's heading.
  caption,  ///< Small print under the heading.
  badge,    ///< A word beside the heading.
  detail,   ///< Left out.
  low,      ///< With `high`, the 95% interval of the column before them, in small print under it.
  high,
};

NLOHMANN_JSON_SERIALIZE_ENUM(Role, {{Role::cell, "cell"},
                                    {Role::address, "address"},
                                    {Role::caption, "caption"},
                                    {Role::badge, "badge"},
                                    {Role::detail, "detail"},
                                    {Role::low, "low"},
                                    {Role::high, "high"}})

struct Column {
  std::string id;
  Phrase label;
  Unit unit = Unit::text;
  std::optional<Evidence> evidence;
  Role role = Role::cell;
  Split split;                  ///< With `evidence.counted`.
  std::vector<Phrase> choices;  ///< Words for the values 0, 1 and so on.
  Json others;
  bool is_internal = false;  ///< It is for the analyst, and a client's copy leaves it out.

  static void members(auto& self, auto& member) {
    member("id", self.id);
    member("label", self.label);
    member("unit", self.unit);
    member("evidence", self.evidence, Written::unless_empty);
    member("role", self.role, Written::unless_empty);
    member("split", self.split, Written::unless_empty);
    member("choices", self.choices, Written::unless_empty);
    member("is_internal", self.is_internal, Written::unless_empty);
  }
};

/// Where a page puts a table, beside the figures by platform, type and question.
enum class Placement : std::uint8_t { middle, first, last, appendix };

NLOHMANN_JSON_SERIALIZE_ENUM(Placement, {{Placement::middle, "middle"},
                                         {Placement::first, "first"},
                                         {Placement::last, "last"},
                                         {Placement::appendix, "appendix"}})

/// Each row is a JSON array with one cell for each column. An unknown value is null.
struct Table {
  std::string id;
  Phrase title;
  std::vector<Column> columns;
  std::vector<Json> rows;
  /// For a table that is better drawn than listed. docs/plugins/metrics.md has the forms.
  std::string form;

  Phrase heading;  ///< A shorter title, for a page's contents and a sheet's tab.
  Phrase note;
  std::string question_type;  ///< Where the table is over one type of question.
  /// For each row, what its facets name. By default that is its first cell.
  std::vector<std::vector<std::string>> keys;
  std::vector<std::size_t> own_rows;  ///< They stand out, and are shown wherever they rank.
  std::vector<Json> places;           ///< For each row, its place in a ranking or null.
  Placement placement = Placement::middle;
  Json others;
  bool is_internal = false;  ///< As a column's.

  /// Adds a column, and those for the ends of its interval.
  void add_estimated(const Column& column) {
    const auto end = [&](Role role, const char* suffix, const char* en, const char* zh) {
      const Phrase& label = column.label;
      return Column{.id = column.id + suffix,
                    .label = {label.en + en, (label.zh.empty() ? label.en : label.zh) + zh},
                    .unit = column.unit,
                    .role = role};
    };
    columns.push_back(column);
    columns.push_back(end(Role::low, "_low", ": 95% low", "：95% 区间下限"));
    columns.push_back(end(Role::high, "_high", ": 95% high", "：95% 区间上限"));
  }

  static void members(auto& self, auto& member) {
    member("id", self.id);
    member("title", self.title);
    member("columns", self.columns);
    member("rows", self.rows);
    member("form", self.form, Written::unless_empty);
    member("heading", self.heading, Written::unless_empty);
    member("note", self.note, Written::unless_empty);
    member("question_type", self.question_type, Written::unless_empty);
    member("keys", self.keys, Written::unless_empty);
    member("own_rows", self.own_rows, Written::unless_empty);
    member("places", self.places, Written::unless_empty);
    member("placement", self.placement, Written::unless_empty);
    member("is_internal", self.is_internal, Written::unless_empty);
  }
};

}  // namespace sounding
