// The words and text handling that the tables share.
#pragma once

#include "common/basics/phrase.hpp"

#include <sounding/params.hpp>
#include <sounding/statistics.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::citing {

using Texts = std::vector<std::string>;

/// A phrase in a preset.
struct Words {
  std::string en;
  std::string zh;

  void declare(Fields& field) {
    field("en", en, "In English.");
    field("zh", zh, "In Chinese.");
  }

  /// Either language stands in for the other.
  Phrase both() const { return {en.empty() ? zh : en, zh.empty() ? en : zh}; }
};

/// presets/citation-words*.yaml.
struct Vocabulary {
  Texts fillers;
  std::map<std::string, Texts> headers;

  void declare(Fields& field) {
    field("fillers", fillers, "Words that make no search a different one.");
    field("headers", headers, "The headers of each column of a sheet of placed articles.");
  }

  static Vocabulary read(Call call);
};

/// The presets that begin with `prefix`, by name, so that the bundled one comes first.
std::map<std::string, Json> presets_named(Call call, const Json& schema, std::string_view prefix);

/// Without differences of case, width and traditional forms.
std::string folded(std::string_view text);

/// The folded words, numbers and Chinese characters of a text, without its punctuation.
Texts units_of(std::string_view text);

/// Those joined: the same for two ways to type one question.
std::string bare(std::string_view text);

inline Phrase in_both(std::string_view text) { return {std::string(text), std::string(text)}; }

inline std::string in_language(const Phrase& words, std::string Phrase::* language) {
  return words.*language;
}

template <class Value>
Value in_language(const Value& value, std::string Phrase::* /*language*/) {
  return value;
}

/// As `phrase`, but a value may be a phrase itself.
template <class... Values>
Phrase filled(const Phrase& form, const Values&... values) {
  return {fmt::format(fmt::runtime(form.en), in_language(values, &Phrase::en)...),
          fmt::format(fmt::runtime(form.zh), in_language(values, &Phrase::zh)...)};
}

/// The first few, and how many more there are.
Phrase first_few(const Texts& items, std::size_t most, const Phrase& separator = {", ", "、"});

/// Such as "35.0% (95% interval 20.1%–53.4%)".
Phrase rate_in_words(const Estimate& estimate);

/// Cuts a table's rows to `most`, and says so. `shortfall` is that of their `TopList`.
template <class Row>
void cap_rows(std::vector<Row>& rows, std::size_t most, std::uint64_t shortfall,
              const Phrase& title, std::vector<Phrase>& notices) {
  if (rows.size() > most) {
    notices.push_back(filled({"{}: the table lists the first {} of the {} that were kept.",
                              "{0}：已记录 {2} 个，表中列出前 {1} 个。"},
                             title, most, rows.size()));
    rows.resize(most);
  }
  if (shortfall == 0) return;
  notices.push_back(filled({"{}: there were too many to keep, so a count may be up to {} too low.",
                            "{}：数量过多，未能全部保留，各项计数最多可能偏低 {}。"},
                           title, shortfall));
}

/// For a gist or a key finding, in which braces would name a figure.
Phrase without_braces(Phrase words);

/// A key that is the same in every release, and quotes nothing.
std::string short_digest(std::string_view text);

/// The entries of a map, the greatest first and equals by name.
template <class Entries, class Key>
auto greatest_first(const Entries& entries, Key key) {
  std::vector<const typename Entries::value_type*> order;
  for (const auto& named : entries) order.push_back(&named);
  std::ranges::sort(order, [&](const auto* one, const auto* other) {
    const auto first = std::invoke(key, one->second);
    const auto second = std::invoke(key, other->second);
    return first != second ? second < first : one->first < other->first;
  });
  return order;
}

}  // namespace sounding::citing
