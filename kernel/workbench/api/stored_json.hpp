// Quick looks into the ledger's JSON, which can be far larger than what one page shows.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace sounding::workbench {

/// Parts are named by JSON pointers and given as JSON text, which is "null" where there is none.
class StoredJson {
 public:
  /// Empty text is null.
  explicit StoredJson(const std::string& text);
  ~StoredJson();

  /// A list of groups or rows is cut to 100, with the number of the rest in NAME_left_out.
  std::string excerpt(const std::string& pointer) const;

  /// Of a list.
  std::size_t size(const std::string& pointer) const;
  std::string slice(const std::string& pointer, std::size_t offset, std::size_t limit) const;

  /// The place in a list of the object with this `id`, or its size.
  std::size_t place_of(const std::string& pointer, std::string_view id) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// That a member has one of some values, or meets all of some criteria. On the way to it, any item
/// of a list will do, unless the path gives its place.
struct Criterion {
  std::vector<std::string> path;
  std::vector<std::string> values;  ///< As JSON text.
  std::vector<Criterion> all;
};

/// Empty text meets no criterion.
bool meets(std::string_view json, const std::vector<Criterion>& criteria);

}  // namespace sounding::workbench
