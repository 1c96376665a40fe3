// A run as the sheets need it: typed, and with its words in one language.
#pragma once

#include "workbook.hpp"

#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::xlsx {

/// Picks the report's language: `say("Total", "合计")`.
struct Language {
  bool is_chinese = true;
  const char* operator()(const char* en, const char* zh) const { return is_chinese ? zh : en; }
};

struct Counts {
  std::string platform;
  double planned = 0;
  double succeeded = 0;
  double refused = 0;
  double truncated = 0;
  double failed = 0;
  double pending = 0;
};

struct Group {
  std::string name;
  double responses = 0;
  std::map<std::string, Value, std::less<>> values;

  Value value_of(std::string_view figure) const {
    const auto found = values.find(figure);
    return found == values.end() ? Value{} : found->second;
  }
};

struct FigureColumn {
  std::string id;
  TableColumn column;
  std::string definition;
};

struct MetricTable {
  std::string title;
  std::vector<TableColumn> columns;
  std::vector<std::vector<Value>> rows;
};

struct Brand {
  std::string name;
  std::vector<std::string> key_dimensions;
  std::optional<std::size_t> tracked_brands;  ///< Unknown where the judge lists none.
};

struct Metric {
  std::string id;
  std::string type;
  std::optional<Brand> brand;  ///< For a metric of type `brand`.
  std::vector<FigureColumn> figures;
  Group total;
  std::vector<Group> by_platform;  ///< Also those with no answer that counts.
  std::vector<Group> by_question;
  std::vector<Group> by_question_type;  ///< Unbranded first, and named for the reader.
  std::vector<MetricTable> tables;
  std::vector<std::string> notices;
};

struct Report {
  Language language;
  std::string run_id;
  std::string experiment;
  std::string started_at;
  bool partial = false;
  Counts summary;
  double failed_verdicts = 0;
  std::vector<Counts> platforms;
  std::vector<std::string> notices;
  std::vector<Metric> metrics;
};

/// `run` is what a reporter is given.
Report read_report(const nlohmann::ordered_json& run, Language language);

}  // namespace sounding::xlsx
