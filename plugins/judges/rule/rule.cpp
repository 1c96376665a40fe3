#include "matching.hpp"

#include <sounding/plugin.hpp>

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <string>
#include <vector>

namespace sounding::rule {
namespace {

constexpr const char* whitespace = " \t\r\n";

/// A text of `contains` or `excludes`.
struct Term {
  std::string as_written;
  std::string folded;

  bool occurs_in(std::string_view folded_text) const {
    return folded_text.find(folded) != std::string_view::npos;
  }
};

std::vector<Term> terms_of(const std::vector<std::string>& texts, const std::string& param) {
  std::vector<Term> terms;
  for (const std::string& text : texts) {
    Term term{text, folded(text)};
    if (term.folded.find_first_not_of(whitespace) == std::string::npos) {
      throw bad_param("/" + param + "/" + std::to_string(terms.size()),
                      "a text in " + param + " may not be blank");
    }
    terms.push_back(std::move(term));
  }
  return terms;
}

std::string spelling_of(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_structured() || value.is_null()) {
    throw Failure(Status::invalid_input, "expected must be a text, a number or a list of them");
  }
  if (!value.is_number_float()) return dump(value);
  std::array<char, 400> digits{};  // Room for any double written out in full.
  const auto written =
      std::to_chars(digits.begin(), digits.end(), value.get<double>(), std::chars_format::fixed);
  return {digits.begin(), written.ptr};
}

/// In an imported answer, `expected` is one of the other keys that become tags.
Json expected_of(const Record& record) {
  Json details = Json::parse(record.details);
  if (!details["expected"].is_null()) return details["expected"];
  return details["tags"].is_object() ? details["tags"]["expected"] : Json();
}

/// A blank, such as an empty cell of the dataset, expects nothing.
std::vector<Expected> acceptable_answers(const Json& expected) {
  std::vector<Expected> answers;
  if (expected.is_null()) return answers;
  for (const Json& value : expected.is_array() ? expected : Json::array({expected})) {
    std::string text = comparable(spelling_of(value));
    text.erase(0, text.find_first_not_of(whitespace));
    text.erase(text.find_last_not_of(whitespace) + 1);
    if (!text.empty()) answers.push_back({std::move(text), value.is_number()});
  }
  return answers;
}

class RuleJudge {
 public:
  struct Params {
    std::vector<std::string> contains;
    std::vector<std::string> excludes;
    std::optional<std::string> pattern;

    void declare(Fields& field) {
      field("contains", contains, "Texts that must all occur, in any case and width.");
      field("excludes", excludes, "Texts of which none may occur.");
      field("pattern", pattern, "A regular expression (RE2) that must match somewhere.");
    }
  };

  static About about() {
    return {.name = "rule",
            .version = SOUNDING_VERSION,
            .summary = "Checks a text against fixed rules and the question's expected answer.",
            .also_known_as = {"rule_v1"},
            .gives = "label"};
  }

  explicit RuleJudge(const Params& params)
      : contains_(terms_of(params.contains, "contains")),
        excludes_(terms_of(params.excludes, "excludes")) {
    if (!params.pattern) return;
    if (params.pattern->empty()) throw bad_param("/pattern", "pattern may not be empty");
    pattern_.emplace(*params.pattern, RE2::Quiet);
    if (!pattern_->ok()) throw bad_param("/pattern", "pattern is not valid: " + pattern_->error());
  }

  Json judge(const Record& record) const {
    const Json expected = expected_of(record);
    const std::vector<Expected> acceptable = acceptable_answers(expected);
    Json failed = Json::array();
    if (contains_.empty() && excludes_.empty() && !pattern_ && acceptable.empty()) {
      return {{"label", "unchecked"}, {"score", nullptr}, {"failed_checks", failed}};
    }

    const auto require = [&failed](bool holds, const char* check, const auto& value) {
      if (!holds) failed.push_back({{"check", check}, {"value", value}});
    };
    const std::string text = folded(record.text);
    for (const Term& term : contains_) require(term.occurs_in(text), "contains", term.as_written);
    for (const Term& term : excludes_) require(!term.occurs_in(text), "excludes", term.as_written);
    if (pattern_) {
      require(RE2::PartialMatch(record.text, *pattern_), "pattern", pattern_->pattern());
    }
    if (!acceptable.empty()) {
      const std::string answer = comparable(record.text);
      const auto is_stated = [&answer](const Expected& one) { return states(answer, one); };
      require(std::ranges::any_of(acceptable, is_stated), "expected", expected);
    }
    return {{"label", failed.empty() ? "correct" : "incorrect"},
            {"score", failed.empty() ? 1 : 0},
            {"failed_checks", failed}};
  }

 private:
  std::vector<Term> contains_;
  std::vector<Term> excludes_;
  std::optional<RE2> pattern_;
};

}  // namespace
}  // namespace sounding::rule

SOUNDING_PLUGIN(sounding::rule::RuleJudge)
