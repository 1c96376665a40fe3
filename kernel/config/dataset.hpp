#pragma once

#include "base/errors.hpp"
#include "formats/rows.hpp"

#include <sounding/json.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace sounding {

/// Gathers questions: objects with `id`, `query`, perhaps `expected` and `weight`, and tags under
/// other keys.
class Dataset {
 public:
  enum class Id : std::uint8_t { required, optional };

  static constexpr std::size_t most_questions = 200'000;

  /// Skips an invalid row with a warning. Throws InputError for an id that is already taken.
  void add(Json row, const Origin& origin, Id id);
  void add_file(const RowFile& file);

  /// The questions as an array, in which one without an id is named by its place, as in q3.
  /// Throws InputError if there is none, or if a weight cannot be used.
  Json take(const Origin& origin);

 private:
  Json questions_ = Json::array();
  std::vector<Origin> origins_;
  std::map<std::string, Origin> ids_;
};

/// Those that are there again, perhaps in another case or punctuation. Each is named once.
std::vector<std::string> repeated_questions(const Json& questions);

}  // namespace sounding
