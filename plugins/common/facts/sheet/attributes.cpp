#include "attributes.hpp"

#include "common/prose/prose.hpp"
#include "common/prose/word_lists.hpp"

namespace sounding::facts {
namespace {

constexpr char attribute_data[] = {
#include "fact_attributes.inc"
};

void add_item(std::deque<Attribute>& all, std::string_view key, std::string_view item) {
  Attribute& last = all.back();
  if (key == "names") last.names.push_back(item);
  if (key == "cues") last.cues.push_back(item);
  if (key == "units") last.dimensions.push_back(item);
  if (key == "unless") last.unless.push_back(item);
  if (key == "alike") last.alike.push_back(item);
  if (key == "is") (item == "varying" ? last.is_varying : last.is_told_by_unit) = true;
  if (key != "kind_of") return;
  const Attribute& wider =
      *std::ranges::find(all, item, [](const Attribute& one) { return one.names.front(); });
  last = {last.names,  last.cues, wider.dimensions,      wider.unless,
          wider.alike, &wider,    wider.is_told_by_unit, wider.is_varying};
}

std::deque<Attribute> read_attributes() {
  std::deque<Attribute> all;
  std::string_view key;
  prose::for_each_line({attribute_data, sizeof attribute_data}, [&](std::string_view line) {
    const std::size_t space = line.find(' ');
    if (space > 0) key = line.substr(0, space);
    if (line.starts_with("names")) all.emplace_back();
    for (const std::string_view item : prose::split_list(line.substr(space)))
      add_item(all, key, item);
  });
  return all;
}

bool is_all_neutral(Letters letters, Range range) {
  static const Words neutral(words_of("neutral, standards"));
  for (std::uint32_t at = range.begin; at < range.end;) {
    const std::uint32_t size = letters[at].is_wordlike() ? neutral.after(letters, at) : 1;
    if (size == 0) return false;
    at += size;
  }
  return true;
}

}  // namespace

const std::deque<Attribute>& common_attributes() {
  static const std::deque<Attribute> all = read_attributes();
  return all;
}

Kinship kinship_of(std::string_view name) {
  static const std::vector<Words> names = [] {
    std::vector<Words> lists;
    for (const Attribute& attribute : common_attributes()) lists.emplace_back(attribute.names);
    return lists;
  }();
  const std::vector<Letter> spelt = prose::spell(name);
  const Letters letters(spelt);
  // The last word says what it is: 电池质保 is a warranty.
  for (std::uint32_t end = letters.size(); end > 0; --end) {
    const auto longest = std::ranges::max_element(
        names, {}, [&](const Words& words) { return words.before(letters, end); });
    const std::uint32_t size = longest->before(letters, end);
    if (size > 0 && is_all_neutral(letters, {end, letters.size()}))
      return {&common_attributes()[longest - names.begin()],
              is_all_neutral(letters, {0, end - size})};
  }
  return {};
}

}  // namespace sounding::facts
