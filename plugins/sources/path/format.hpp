// A path and a site, as read from their files. docs/reference/path-format.md describes the members.
#pragma once

#include "targets.hpp"

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace sounding::path {

using Span = std::chrono::milliseconds;

inline Span span_of(double seconds) { return Span(static_cast<std::int64_t>(seconds * 1000)); }

struct Reading {
  std::string kind;
  Json items;  ///< For one record, its `within`.
  Column id;
  Column title;
  Column text;
  Column link;
  std::vector<Column> fields;
  Json media;
  Json empty;
  Json end;
  Span patience{};
  bool same_text = false;
};

/// The replies under each item of a list.
struct Replies {
  Reading reading;  ///< Its `items` are null where none are read.
  Json more;        ///< The control that shows further ones.
  std::size_t limit = 0;
};

enum class Action : std::uint8_t {
  open,
  fill,
  press,
  click,
  wait,
  seek,
  back,
  read,
  read_list,
  each
};

struct Step {
  std::string_view name() const;
  bool reads() const { return action == Action::read || action == Action::read_list; }
  bool reads_replies() const { return !replies.reading.items.is_null(); }

  Action action = Action::back;
  std::string number;  ///< "5.2" is the second step in the fifth's loop.
  Json target;
  Json scroller;
  std::string text;        ///< The address, the text to type, or the key.
  std::size_t amount = 0;  ///< Its `limit`, or `at_least`.
  Span timeout{};
  bool is_optional = false;
  bool waits_until_gone = false;
  bool uses_item = false;
  Reading reading;
  Replies replies;
  std::vector<Step> steps;
};

struct Path {
  /// The first address that needs no parameter.
  std::string home() const;

  /// Whether the parameter is a whole link, which a step opens.
  bool opens(const std::string& param) const;

  /// Throws `bad_param` at `pointer` for a value that is unknown, blank or no usable link, and
  /// unless `may_lack`, for one that is missing.
  void check_values(const Values& values, const std::string& pointer, bool may_lack) const;

  std::string name;
  std::string description;
  std::string profile;
  std::string site;
  std::vector<std::string> origins;
  std::vector<std::string> params;
  std::vector<std::string> covers;
  Span budget{};
  Json signs;
  std::vector<Step> steps;
};

/// Throws `bad_param` with a pointer into the document.
Path read_path(const Json& document);

std::vector<std::string> read_origins(const Place& owner, const char* member = "origins");

/// {name: target}
Json read_signs(const Place& owner);

}  // namespace sounding::path
