// Turns the system's Chinese and English word lists into a table that needs no loading.
// Usage: make_dictionary JIEBA_DICT OUR_WORDS ENGLISH_WORDS OUTPUT KNOWN_BRANDS...
// English only: the build runs it.
#include "common/prose/lexicon.hpp"
#include "dictionary_format.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iostream>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace sounding::brand {
namespace {

using Entries = std::map<std::u32string, Word>;

/// How often each character occurs in some kind of text.
struct Characters {
  std::map<char32_t, double> counts;
  double total = 0;

  void add(const std::u32string& text, double times) {
    for (const char32_t code : text) {
      if (code < U'\u3400') continue;
      counts[code] += times;
      total += times;
    }
  }
  double share(char32_t code, double unseen) { return (counts[code] + unseen) / total; }
};

WordClass class_of(const std::string& tag) {
  if (tag == "ns") return WordClass::place;
  if (tag.starts_with("nr") || tag == "nt" || tag == "nz") return WordClass::proper;
  if (tag == "zg") return WordClass::noun;  // Characters that are no word alone.
  if (tag.starts_with('v')) return WordClass::verb;
  if (tag.find_first_of("abzt") == 0) return WordClass::adjective;
  return tag.find_first_of("cdefmpqruy") == 0 ? WordClass::function : WordClass::noun;
}

/// Lines of `word count tag`. A later line replaces an earlier one only with a higher count.
void read_chinese(std::istream& file, Entries& entries, Characters& in_words) {
  constexpr double least_count = 4;  // Rarer entries are mostly phrases and fragments of names.
  for (std::string line; std::getline(file, line);) {
    std::istringstream fields(line);
    std::string word;
    double count = 0;
    std::string tag;
    if (!(fields >> word >> count >> tag) || count < least_count) continue;
    const auto level = static_cast<std::uint8_t>(std::lround(2 * std::log2(count)));
    const std::u32string key = prose::key_of(word);
    // Counts are of newspapers, so the root keeps their favourite words from deciding all.
    if (class_of(tag) < WordClass::place) in_words.add(key, std::sqrt(count));
    if (Word& entry = entries[key]; level > entry.level) entry = {class_of(tag), level};
  }
}

/// Lines of `tag word word ...`, which replace what the system's list says.
void read_ours(std::istream& file, Entries& entries) {
  for (std::string line; std::getline(file, line);) {
    std::istringstream fields(line);
    std::string tag;
    if (!(fields >> tag) || tag.starts_with('#')) continue;
    for (std::string word; fields >> word;) {
      Word& entry = entries[prose::key_of(word)];
      entry = {class_of(tag), std::max(entry.level, Word::everyday)};
    }
  }
}

void read_english(std::istream& file, Entries& entries) {
  for (std::string word; std::getline(file, word);) {
    if (word.size() < 2 || word.find('\'') != word.npos) continue;
    const bool is_small = word.front() >= 'a';
    Word& entry = entries[prose::key_of(word)];
    if (!entry) {
      entry = {is_small ? WordClass::noun : WordClass::proper, Word::everyday};
    } else if (entry.is_common() != is_small) {
      entry = {WordClass::noun, Word::uncommon};
    }
  }
}

void read_brands(std::istream& file, std::set<std::u32string>& brands) {
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with('['))
      brands.insert(prose::key_of(line.substr(0, line.find_first_of(",:"))));
  }
}

/// The list takes many a common word for a person's name: 阳光, 金色.
void correct_names(const std::set<std::u32string>& brands, Entries& entries) {
  constexpr std::uint8_t frequent = 13;  // About 100 times.
  for (auto& [key, word] : entries) {
    const bool is_suspect =
        word.kind == WordClass::proper && key.size() == 2 && word.level >= frequent;
    if (is_suspect && !brands.contains(key)) word.kind = WordClass::noun;
  }
}

void add_leanings(Characters& in_names, Characters& in_words, Entries& entries) {
  for (const auto& [code, count] : in_words.counts) {
    const double bits = std::log2(in_names.share(code, 0.5) / in_words.share(code, 100));
    const auto level =
        std::clamp<long>(std::lround(4 * bits) + dictionary_format::even_leaning, 1, 63);
    entries[{code, dictionary_format::leaning_mark}] = {WordClass::noun,
                                                        static_cast<std::uint8_t>(level)};
  }
}

void write_table(const Entries& entries, std::ostream& file) {
  using namespace dictionary_format;
  if (entries.size() > slot_count / 8 * 7) throw std::length_error("the word lists are too long");
  std::vector<std::uint32_t> table(slot_count);
  for (const auto& [key, word] : entries) {
    const std::uint64_t hash = hash_of(key);
    table[slot_of(std::span<const std::uint32_t, slot_count>(table), hash)] = pack(hash, word);
  }
  for (const std::uint32_t slot : table) file << slot << ",\n";
}

std::ifstream opened(const char* path) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error(std::string("cannot read ") + path);
  return file;
}

}  // namespace
}  // namespace sounding::brand

int main(int count, char** paths) try {
  using namespace sounding::brand;
  if (count < 6) throw std::invalid_argument("three word lists, an output and brands are needed");
  std::ifstream lists[] = {opened(paths[1]), opened(paths[2]), opened(paths[3])};
  Entries entries;
  Characters in_words;
  read_chinese(lists[0], entries, in_words);
  std::set<std::u32string> brands;
  for (const char* path : std::span(paths + 5, paths + count)) {
    std::ifstream file = opened(path);
    read_brands(file, brands);
  }
  correct_names(brands, entries);
  read_english(lists[2], entries);
  read_ours(lists[1], entries);
  Characters in_names;
  for (const std::u32string& brand : brands) in_names.add(brand, 1);
  add_leanings(in_names, in_words, entries);
  std::ofstream output(paths[4]);
  output.exceptions(std::ios::failbit | std::ios::badbit);
  output << "#include \"common/brands/words/dictionary_format.hpp\"\n"
            "const std::uint32_t sounding::brand::dictionary_format::slots[] = {\n";
  write_table(entries, output);
  output << "};" << std::endl;
} catch (const std::exception& error) {
  std::cerr << "make_dictionary: " << error.what() << '\n';
  return 1;
}
