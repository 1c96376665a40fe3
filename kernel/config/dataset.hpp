#pragma once

#include "base/errors.hpp"

#include <sounding/json.hpp>

#include <filesystem>
#include <map>
#include <string>

namespace sounding {

/// Gathers questions: objects with `id`, `query`, perhaps `expected`, and tags under other keys.
class Dataset {
 public:
  /// Skips an invalid row with a warning. Throws InputError for an id that is already taken.
  void add(Json row, const Origin& origin);
  void add_file(const std::filesystem::path& path);

  /// The questions as an array. Throws InputError if there is none.
  Json take(const Origin& origin);

 private:
  Json questions_ = Json::array();
  std::map<std::string, Origin> ids_;
};

}  // namespace sounding
