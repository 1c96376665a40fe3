#include "keyword.hpp"

#include <algorithm>
#include <array>

namespace sounding::rule {
namespace {

const std::string model_words = "Pro|Max|Plus|Ultra|Mini|Air|SE|XS|XR";

/// Weibo drops the spaces from a topic, so only capitals show where a model's name starts.
bool starts_model(std::string_view before, std::string_view rest) {
  struct Form {
    RE2 before;
    RE2 rest;
  };
  static const std::array<Form, 3> forms{{
      // vivo|X200, iPad|Pro
      {"[a-z]$", R"(^([A-Z]{1,2}\d|()" + model_words + ")([^a-z]|$))"},
      {"[A-Z]{3}$", R"(^[A-Z][a-z]{2,8}[A-Z]?\d)"},  // OPPO|FindX8
      {"[A-Z]{4}$", R"(^[A-Z]\d)"},                  // OPPO|A5
  }};
  return std::ranges::any_of(
      forms, [&](const Form& form) { return fits(rest, form.rest) && fits(before, form.before); });
}

/// What `starts_model` needs in any case, which spares most words the making of capitals.
bool may_start_model(std::string_view rest) {
  static const RE2 model(R"((?i)^([a-z]{1,10}\d|)" + model_words + ")");
  return fits(rest, model);
}

}  // namespace

bool KeywordSearch::finds(std::string_view keyword) {
  return any_occurrence(folded_, keyword, [this](const Occurrence& found) {
    const std::size_t begin = found.before.size();
    return is_boundary(begin) && (is_boundary(begin + found.term.size()) || ends_as_plural(found));
  });
}

/// A word also ends where letters meet digits, as in iPhone17.
bool KeywordSearch::is_boundary(std::size_t at) {
  const Occurrence gap(folded_, at, 0);
  const UChar32 left = last_of(gap.before);
  const UChar32 right = first_of(gap.after);
  if (!joins_words(left) || !joins_words(right) || is_digit(left) != is_digit(right)) return true;
  if (!may_start_model(gap.after)) return false;
  const Occurrence cased = with_capitals(gap);
  return starts_model(cased.before, cased.after);
}

/// EVs and apps are plurals. `its` and GPS are not those of IT and GP.
bool KeywordSearch::ends_as_plural(const Occurrence& found) {
  static const RE2 takes_es("(s|x|z|ch|sh|o)$");
  static const RE2 plural("([A-Z]{2}|[A-Za-z]{3})e?s$|[A-Z]{4}E?S$");
  const bool has_es = found.after.starts_with("es") && fits(found.term, takes_es);
  if (!has_es && !found.after.starts_with('s')) return false;
  const std::size_t end = found.before.size() + found.term.size() + (has_es ? 2 : 1);
  return is_boundary(end) && fits(with_capitals(Occurrence(folded_, end, 0)).before, plural);
}

/// The same place in its line alone, with capitals. Folding keeps the line breaks, and nothing else
/// ties a folded text to its source without slowing every text down.
Occurrence KeywordSearch::with_capitals(const Occurrence& place) {
  const std::size_t begin = place.before.rfind('\n') + 1;
  if (begin != line_begin_) {
    std::string_view source = text_;
    for (auto lines = std::ranges::count(place.before, '\n'); lines > 0; --lines) {
      source.remove_prefix(source.find('\n') + 1);
    }
    line_ = folded_with_capitals(source.substr(0, source.find('\n')));
    line_begin_ = begin;
  }
  return {line_, place.before.size() - begin, 0};
}

}  // namespace sounding::rule
