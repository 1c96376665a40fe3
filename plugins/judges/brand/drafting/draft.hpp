// A new experiment's questions and names, while they are being gathered.
#pragma once

#include "../settings.hpp"
#include "common/brands/matching/tracker.hpp"

#include <sounding/message.hpp>

#include <memory>
#include <set>

namespace sounding::brand {

/// Its letters and digits, folded, so that two wordings which differ only in marks are equal.
std::u32string bare_letters(std::string_view text);

/// With each run of white space as one space, and none at the ends. Empty if it has a control
/// character, no letter or digit, or more than `longest` characters.
std::string as_one_line(std::string_view text, std::size_t longest);

inline constexpr std::size_t longest_drafted_name = 50;

struct DraftedQuestion {
  std::string query;
  std::string intent;
  std::string origin;  ///< template, model or sheet
  bool is_branded = false;
};

class Draft {
 public:
  /// Throws `bad_param` for a name that the judge would refuse.
  Draft(const std::string& brand, std::string category);

  const std::string& category() const { return category_; }
  const Settings& settings() const { return settings_; }
  const std::vector<DraftedQuestion>& questions() const { return questions_; }

  /// Takes it if it is new, and if the judge will see it as branded exactly when it is meant to be.
  bool add(DraftedQuestion question);

  /// Whether the judge finds the brand in it, or it has the letters of one of the brand's names.
  bool names_target(const std::string& text);

  /// Whether it names a well-known maker that the category does not.
  bool names_known_brand(const std::string& text);

  void add_products(const std::vector<std::string>& products);

  /// Takes it unless it is known already, is another brand's, or is a word of the questions.
  bool add_alias(const std::string& name);

  bool add_dimension(const std::string& name, std::vector<std::string> keywords);

  /// What the person should know of it.
  std::vector<Message> notices;

 private:
  void track();

  std::string category_;
  Settings settings_;
  std::unique_ptr<Tracker> tracker_;
  std::vector<DraftedQuestion> questions_;
  std::set<std::u32string> wordings_;
  std::set<std::u32string> names_;
};

}  // namespace sounding::brand
