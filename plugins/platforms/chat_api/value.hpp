#pragma once

#include <simdjson.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sounding::chat_api {

/// A view of parsed JSON in which whatever is missing, null or of another type reads as nothing.
/// Services differ in all three ways. It lasts until the parser's next document.
class Value {
 public:
  Value() = default;
  explicit Value(simdjson::dom::element element)
      : element_(element), present_(!element.is_null()) {}

  explicit operator bool() const { return present_; }

  Value operator[](std::string_view name) const {
    simdjson::dom::element member;
    return present_ && element_[name].get(member) == simdjson::SUCCESS ? Value(member) : Value();
  }

  Value first() const {
    const auto items = as<simdjson::dom::array>();
    return items && items->begin() != items->end() ? Value(*items->begin()) : Value();
  }

  std::string_view text() const { return as<std::string_view>().value_or(std::string_view()); }
  std::optional<std::int64_t> integer() const { return as<std::int64_t>(); }

  bool is_true() const { return as<bool>().value_or(false); }

  /// A number of tokens or calls. The bound keeps sums of them from overflowing.
  std::optional<std::int64_t> count() const {
    const auto number = integer();
    return number >= 0 && number < std::int64_t{1} << 48 ? number : std::nullopt;
  }

  std::string json() const { return present_ ? simdjson::minify(element_) : std::string(); }

  /// This value or, where it is missing, the other.
  Value or_else(Value other) const { return present_ ? *this : other; }

  template <class Visit>
  void each_item(Visit&& visit) const {
    if (const auto items = as<simdjson::dom::array>()) {
      for (const simdjson::dom::element item : *items) visit(Value(item));
    }
  }

  template <class Visit>
  void each_member(Visit&& visit) const {
    if (const auto members = as<simdjson::dom::object>()) {
      for (const auto [name, member] : *members) {
        if (!member.is_null()) visit(name, Value(member));
      }
    }
  }

 private:
  template <class T>
  std::optional<T> as() const {
    T content{};
    if (!present_ || element_.get(content) != simdjson::SUCCESS) return std::nullopt;
    return content;
  }

  simdjson::dom::element element_;
  bool present_ = false;
};

/// The sum of the counts that were reported.
inline std::optional<std::int64_t> sum(std::optional<std::int64_t> one,
                                       std::optional<std::int64_t> other) {
  if (!one && !other) return std::nullopt;
  return one.value_or(0) + other.value_or(0);
}

}  // namespace sounding::chat_api
