#pragma once

#include "sources/path/freezing.hpp"

#include <string>
#include <vector>

namespace sounding::path::learning {

/// What has been taught so far. It is a value, so an undo is an earlier copy. Whatever cannot be
/// done throws a Refusal.
class Recording {
 public:
  struct Step {
    Json json;  ///< As in a path, but a loop's steps follow it.
    bool is_in_loop = false;
    Json field;  ///< The element that a fill types in.
    Json parts;  ///< The elements picked for a `read`, or the selectors of a list's items.
    std::string param;
    std::string words;
    Json evidence;
  };

  /// `given` names words that the demonstration will use.
  explicit Recording(Values given) : given_(std::move(given)) {}

  void open(const std::string& address);

  /// An event of the browser's recorder. False where it adds no step.
  bool record(const Json& event);

  void add(Json step);
  void add_list(const Json& list, const std::string& kind);
  void set_record(const Json& record, const std::string& kind, bool is_new);
  void set_part(const std::string& name, const Json& value);
  void set_marker(const std::string& name, const Json& targets);
  void make_optional();
  void name_param(const std::string& name);
  void limit_loop(int limit);
  void end_loop();

  /// The last step's reading, or the one `back` steps before it, if it is of that sort.
  Step* reading(const char* sort, std::size_t back = 0);
  Json& last_reading(bool only_lists);

  /// Selectors for the items that a click would now choose among.
  Json items() const;

  Json path_steps() const;
  Values learned_with() const;

  std::vector<Step> steps;
  bool is_repeating = false;  ///< A second item was opened, which the loop already covers.

 private:
  void click(const Json& event);
  bool fill(const Json& event);
  std::string param_for(const std::string& words, const char* stem) const;
  Json general(const Json& targets) const;

  Values given_;
  Values in_addresses_;
  std::string item_text_;
  bool is_looping_ = false;
};

}  // namespace sounding::path::learning
