#include "wording.hpp"

#include "common/prose/letter.hpp"

#include <sounding/digest.hpp>
#include <sounding/state.hpp>

namespace sounding::citing {
namespace {

void append_utf8(std::string& text, char32_t code) {
  const unsigned more =
      (code >= 0x80 ? 1U : 0) + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
  text += static_cast<char>(more == 0 ? code : (0xFF80U >> more) | (code >> (6 * more)));
  for (unsigned left = more; left-- > 0;) {
    text += static_cast<char>(0x80U | ((code >> (6 * left)) & 0x3FU));
  }
}

}  // namespace

Vocabulary Vocabulary::read(Call call) {
  Vocabulary all;
  for (const auto& [name, content] :
       presets_named(call, schema_of<Vocabulary>(), "common/citation-words")) {
    Vocabulary file;
    read_into(content, file);
    for (const std::string& word : file.fillers) all.fillers.push_back(folded(word));
    for (const auto& [column, words] : file.headers) {
      std::ranges::copy(words, std::back_inserter(all.headers[column]));
    }
  }
  return all;
}

std::map<std::string, Json> presets_named(Call call, const Json& schema, std::string_view prefix) {
  return read_presets(call, schema, prefix).get<std::map<std::string, Json>>();
}

std::string folded(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) {
    const char32_t code = next_code_point(text, at);
    const prose::Folded letter = prose::fold(code);
    if (letter.kind == prose::Kind::invisible) continue;
    append_utf8(result, letter.kind == prose::Kind::several ? code : letter.code);
  }
  return result;
}

Texts units_of(std::string_view text) {
  using prose::Kind;
  Texts units;
  Kind last = Kind::space;
  for (std::size_t at = 0; at < text.size();) {
    const prose::Folded letter = prose::fold(next_code_point(text, at));
    // 3.5 is not 35, and P7+ is not P7.
    const bool is_in_number = last == Kind::digit && letter.kind != Kind::space &&
                              letter.kind > Kind::ideograph &&
                              prose::fold(first_code_point(text.substr(at))).kind == Kind::digit;
    const bool is_suffix = last <= Kind::digit && letter.code == U'+';
    const Kind kind = is_in_number || is_suffix ? last : letter.kind;
    if (kind <= Kind::ideograph) {
      if (kind != last || kind == Kind::ideograph) units.emplace_back();
      append_utf8(units.back(), letter.code);
    }
    last = kind;
  }
  return units;
}

std::string bare(std::string_view text) {
  std::string joined;
  for (const std::string& unit : units_of(text)) joined += unit;
  return joined;
}

Phrase first_few(const Texts& items, std::size_t most, const Phrase& separator) {
  Phrase list;
  for (std::size_t at = 0; at < std::min(items.size(), most); ++at) {
    if (at > 0) append(list, separator);
    append(list, in_both(items[at]));
  }
  if (items.size() > most)
    append(list, phrase(" and {} more", "（另有 {} 个）", items.size() - most));
  return list;
}

Phrase rate_in_words(const Estimate& estimate) {
  const auto percent = [](double rate) { return fmt::format("{:.1f}%", 100 * rate); };
  Phrase words = in_both(estimate.value ? percent(*estimate.value) : "–");
  if (const auto& interval = estimate.interval) {
    append(words, phrase(" (95% interval {}–{})", "（95% 区间 {}–{}）", percent(interval->low),
                         percent(interval->high)));
  }
  return words;
}

Phrase without_braces(Phrase words) {
  for (std::string* text : {&words.en, &words.zh}) {
    std::ranges::replace(*text, '{', '(');
    std::ranges::replace(*text, '}', ')');
  }
  return words;
}

std::string short_digest(std::string_view text) { return sha256(text).substr(0, 10); }

}  // namespace sounding::citing
