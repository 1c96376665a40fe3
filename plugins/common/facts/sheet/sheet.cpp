#include "sheet.hpp"

#include "common/prose/lexicon.hpp"
#include "common/prose/prose.hpp"
#include "values.hpp"

#include <sounding/code_points.hpp>
#include <sounding/digest.hpp>
#include <sounding/text.hpp>

#include <map>
#include <set>

namespace sounding::facts {
namespace {

/// Moves the unit of 续航(km) to the entry's own. Other words in brackets are returned.
std::string take_brackets(Entry& entry, const Units& units) {
  const Cell name(entry.attribute);
  const Letters letters = name.letters();
  const auto open = std::ranges::find(name.spelt, U'(', &Letter::code);
  if (open == name.spelt.end() || open == name.spelt.begin() || name.spelt.back().code != U')')
    return "";
  const auto at = static_cast<std::uint32_t>(open - name.spelt.begin());
  const std::uint32_t colon =
      letters.skip(at, [](const Letter& letter) { return !is_one_of(letter, U":,)\n"); });
  const Range last{letters.skip_space((colon + 1 < letters.size() ? colon : at) + 1),
                   letters.size() - 1};
  std::string inside = name.text({at + 1, letters.size() - 1});
  std::string outside = name.text({0, letters.skip_space_back(at)});
  const bool is_latin_code = last.size() == 1 && letters[last.begin].is_alphabetic();
  if (!read_scale(letters, last, units) && !is_latin_code) return inside;
  if (entry.unit.empty()) entry.unit = name.text(last);
  entry.attribute = std::move(outside);
  return last.begin > at + 2 ? inside : "";
}

std::vector<std::string> split_keywords(const std::string& list) {
  const Cell cell(list);
  const Letters letters = cell.letters();
  // A space parts Chinese words, and belongs in an English phrase.
  const auto parts_words = [&](std::uint32_t at) {
    return is_one_of(letters[at], U",、;/|\n") ||
           (letters[at].kind == Kind::space && letters[at - 1].is_ideograph() &&
            letters[at + 1].is_ideograph());
  };
  std::vector<std::string> words;
  for (std::uint32_t at = 0; at < letters.size();) {
    std::uint32_t end = at;
    while (!parts_words(end)) ++end;
    if (letters.any_in({at, end}, &Letter::is_wordlike))
      words.emplace_back(trimmed(cell.text({at, end})));
    at = end + 1;
  }
  return words;
}

void add_text(std::string& list, const std::string& text, const std::string& unit) {
  if (text.empty()) return;
  const bool is_bare = text.back() >= '0' && text.back() <= '9';
  list += (list.empty() ? "" : " / ") + text + (is_bare ? unit : "");
}

class SheetBuilder {
 public:
  explicit SheetBuilder(const SheetFile& file) : file_(file) {}

  void add(Entry entry) {
    for (const std::string& name : {entry.product, entry.attribute}) {
      if (std::ranges::none_of(prose::spell(name), &Letter::is_wordlike))
        throw mistake_at(file_, entry,
                         Message("common_facts.blank", "\"{}\" needs a letter or a digit", name));
    }
    const std::string remark = take_brackets(entry, sheet_.units);
    Fact& fact = fact_for(entry, remark);
    try {
      const ValueReader reader(sheet_.units, entry, fact.kinship);
      std::ranges::copy(reader.read(entry.value), std::back_inserter(fact.values));
      std::ranges::copy(reader.read(entry.former), std::back_inserter(fact.former_values));
    } catch (const Error& error) {
      throw mistake_at(file_, entry, error.message);
    }
    add_text(fact.expected, entry.value, entry.unit);
    add_text(fact.former, entry.former, entry.unit);
    std::ranges::copy(split_keywords(entry.keywords), std::back_inserter(fact.keywords));
    fact.wording += prose::codes_of(entry.attribute + ' ' + remark + ' ' + entry.value + ' ' +
                                    entry.keywords + ' ');
  }

  Sheet finish() {
    std::set<std::string> facts;
    for (const Product& product : sheet_.products) {
      for (const Fact& fact : product.facts)
        facts.insert(
            dump({product.name, fact.attribute, fact.expected, fact.former, fact.keywords}));
    }
    sheet_.digest = sha256(dump(facts)).substr(0, 16);
    return std::move(sheet_);
  }

 private:
  struct Place {
    std::size_t index = 0;
    std::string tab;
  };

  Fact& fact_for(const Entry& entry, const std::string& remark) {
    const auto [known, is_new] =
        products_.try_emplace(prose::key_of(entry.product), products_.size());
    if (is_new) sheet_.products.push_back({entry.product});
    std::vector<Fact>& facts = sheet_.products[known->second].facts;
    const auto [place, is_first] = facts_.try_emplace(
        {known->second, prose::key_of(entry.attribute)}, Place{facts.size(), entry.tab});
    // Rows of one tab are versions, but another tab may be last year's.
    if (place->second.tab != entry.tab) {
      throw mistake_at(
          file_, entry,
          Message("common_facts.on_two_tabs",
                  "\"{}\" of \"{}\" is also on the sheet \"{}\". Keep it on one, or hide the other",
                  entry.attribute, entry.product, place->second.tab));
    }
    if (!is_first) return facts[place->second.index];
    const std::string bare(trimmed(entry.attribute.substr(
        0, std::min(entry.attribute.find('('), entry.attribute.find("（")))));
    Fact fact{.attribute = entry.attribute, .keywords = {entry.attribute}};
    // 续航(纯电) is 纯电续航.
    fact.kinship =
        kinship_of(bare.empty() || bare == entry.attribute ? entry.attribute : remark + bare);
    return facts.emplace_back(std::move(fact));
  }

  const SheetFile& file_;
  Sheet sheet_;
  std::map<std::u32string, std::size_t> products_;
  std::map<std::pair<std::size_t, std::u32string>, Place> facts_;
};

}  // namespace

Sheet read_sheet(Call call, const SheetFile& file) {
  SheetBuilder builder(file);
  for (Entry& entry : read_entries(call, file)) builder.add(std::move(entry));
  return builder.finish();
}

}  // namespace sounding::facts
