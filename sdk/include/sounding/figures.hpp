#pragma once

#include <sounding/abi.h>
#include <sounding/failure.hpp>
#include <sounding/json.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sounding {

/// Words for a report, in English and Chinese.
struct Phrase {
  std::string en;
  std::string zh;
};

inline void to_json(Json& json, const Phrase& phrase) {
  json = {{"en", phrase.en}, {"zh", phrase.zh.empty() ? phrase.en : phrase.zh}};
}

enum class Unit : std::uint8_t {
  rate,    ///< A fraction of records: each adds 0 or 1 over 1.
  share,   ///< Any other fraction from 0 to 1.
  number,  ///< A mean.
  count,   ///< The sum of the numerators alone.
  text,    ///< For table columns only.
  link,    ///< For table columns only: a web address.
};

NLOHMANN_JSON_SERIALIZE_ENUM(Unit, {{Unit::rate, "rate"},
                                    {Unit::share, "share"},
                                    {Unit::number, "number"},
                                    {Unit::count, "count"},
                                    {Unit::text, "text"},
                                    {Unit::link, "link"}})

/// What a reporter needs to show a figure without knowing the metric.
struct Figure {
  std::string id;
  Phrase label;
  Phrase definition;
  Unit unit = Unit::rate;
  bool higher_is_better = true;
  /// If given, `total` also lists each platform's value under this name.
  std::string by_platform_as;
  std::optional<double> minimum;  ///< No interval reaches below it.
  bool needs_records = false;     ///< A count that is unknown, not 0, where nothing was counted.
  std::optional<double> maximum;
};

inline void to_json(Json& json, const Figure& figure) {
  json = {{"id", figure.id},
          {"label", figure.label},
          {"definition", figure.definition},
          {"unit", figure.unit},
          {"higher_is_better", figure.higher_is_better}};
  if (figure.minimum) json["minimum"] = *figure.minimum;
  if (figure.maximum) json["maximum"] = *figure.maximum;
  if (figure.needs_records) json["needs_records"] = true;
  if (!figure.by_platform_as.empty()) json["by_platform_as"] = figure.by_platform_as;
}

/// One record's part of each figure. A record that adds to none is not counted.
class Tally {
 public:
  explicit Tally(const std::vector<Figure>& figures) : figures_(figures), ratios_(figures.size()) {}

  void add(std::string_view figure, double numerator, double denominator = 1) {
    for (std::size_t index = 0; index < figures_.size(); ++index) {
      if (figures_[index].id != figure) continue;
      ratios_[index].numerator += numerator;
      ratios_[index].denominator += denominator;
      counted_ = true;
      return;
    }
    throw Failure(Status::internal, "the metric declares no figure " + std::string(figure));
  }

  void set_question_type(std::string_view type) { question_type_ = type; }

  bool counted() const { return counted_; }

  sounding_tally abi() const {
    return {sizeof(sounding_tally),
            ratios_.data(),
            ratios_.size(),
            {question_type_.data(), question_type_.size()}};
  }

 private:
  const std::vector<Figure>& figures_;
  std::vector<sounding_ratio> ratios_;
  std::string question_type_;
  bool counted_ = false;
};

struct Column {
  std::string id;
  Phrase label;
  Unit unit = Unit::text;
};

inline void to_json(Json& json, const Column& column) {
  json = {{"id", column.id}, {"label", column.label}, {"unit", column.unit}};
}

/// Each row is a JSON array with one cell for each column. An unknown value is null.
struct Table {
  std::string id;
  Phrase title;
  std::vector<Column> columns;
  std::vector<Json> rows;
  /// For a table that is better drawn than listed. docs/plugin-reference.md has the forms.
  std::string form;
};

inline void to_json(Json& json, const Table& table) {
  json = {
      {"id", table.id}, {"title", table.title}, {"columns", table.columns}, {"rows", table.rows}};
  if (!table.form.empty()) json["form"] = table.form;
}

/// What a metric has to say beyond its figures.
struct Findings {
  std::vector<Table> tables;
  std::vector<Phrase> notices;
};

}  // namespace sounding
