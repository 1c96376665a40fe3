#include "draft.hpp"

#include "common/brands/names/known_brands.hpp"

#include <sounding/code_points.hpp>
#include <sounding/failure.hpp>

#include <algorithm>
#include <utility>

namespace sounding::brand {

std::u32string bare_letters(std::string_view text) {
  std::u32string letters;
  for (const prose::Letter& letter : prose::spell(text)) {
    if (letter.is_wordlike()) letters += letter.code;
  }
  return letters;
}

std::string as_one_line(std::string_view text, std::size_t longest) {
  constexpr std::u32string_view spaces = U" \t\r\n\u00A0\u2028\u2029\u3000";
  std::string line;
  bool follows_space = false;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t begin = at;
    const char32_t code = next_code_point(text, at);
    if (code == U'\uFEFF' || code == U'\u200B') continue;
    if (spaces.find(code) != spaces.npos) {
      follows_space = !line.empty();
      continue;
    }
    if (code < U' ' || (code >= 0x7F && code < 0xA0)) return "";
    if (std::exchange(follows_space, false)) line += ' ';
    line += text.substr(begin, at - begin);
  }
  return count_code_points(line) > longest || bare_letters(line).empty() ? "" : line;
}

Draft::Draft(const std::string& brand, std::string category)
    : category_(std::move(category)),
      settings_{.target_brand = brand},
      names_{bare_letters(brand)} {
  try {
    track();
  } catch (const Failure& failure) {
    throw bad_param("/name", failure.message);
  }
}

bool Draft::add(DraftedQuestion question) {
  if (tracker_->read_question(question.query).names_target != question.is_branded ||
      !wordings_.insert(bare_letters(question.query)).second) {
    return false;
  }
  questions_.push_back(std::move(question));
  return true;
}

bool Draft::names_target(const std::string& text) {
  const std::u32string letters = bare_letters(text);
  const auto is_in_it = [&](const std::u32string& name) {
    return letters.find(name) != letters.npos;
  };
  return std::ranges::any_of(names_, is_in_it) || tracker_->read_question(text).names_target;
}

bool Draft::names_known_brand(const std::string& text) {
  prose::Prose read;
  read.read(text);
  tracker_->find(read, tracker_->read_question(text));
  const std::u32string allowed = bare_letters(category_);
  return std::ranges::any_of(tracker_->matcher().candidates(), [&](const Candidate& one) {
    return one.term->role == Role::known && one.is_counted() && !one.term->known->is_channel &&
           allowed.find(bare_letters(one.term->text)) == allowed.npos;
  });
}

void Draft::add_products(const std::vector<std::string>& products) {
  for (const std::string& name : products) {
    if (names_.insert(bare_letters(name)).second)
      settings_.products[settings_.target_brand].push_back(name);
  }
  track();
}

bool Draft::add_alias(const std::string& name) {
  const std::u32string letters = bare_letters(name);
  const KnownBrand* known = known_as(name).brand;
  const auto has_it = [&](const DraftedQuestion& question) {
    return !question.is_branded && bare_letters(question.query).find(letters) != letters.npos;
  };
  if (letters.size() < 2 || (known != nullptr && known != known_as(settings_.target_brand).brand) ||
      std::ranges::any_of(questions_, has_it) || !names_.insert(letters).second) {
    return false;
  }
  settings_.aliases[settings_.target_brand].push_back(name);
  track();
  return true;
}

bool Draft::add_dimension(const std::string& name, std::vector<std::string> keywords) {
  const auto is_it = [&](const std::string& one) {
    return bare_letters(one) == bare_letters(name);
  };
  if (names_target(name) || std::ranges::any_of(settings_.key_dimensions, is_it)) return false;
  // A keyword that is the brand or its category would be found in every answer about it.
  std::erase_if(keywords, [&](const std::string& word) {
    return is_it(word) || names_target(word) || bare_letters(word) == bare_letters(category_);
  });
  settings_.key_dimensions.push_back(name);
  if (keywords.empty()) return true;
  keywords.insert(keywords.begin(), name);
  settings_.dimension_keywords[name] = std::move(keywords);
  return true;
}

void Draft::track() {
  tracker_ = std::make_unique<Tracker>(tracked_brands(settings_), MoreBrands());
}

}  // namespace sounding::brand
