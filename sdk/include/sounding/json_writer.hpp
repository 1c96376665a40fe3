#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sounding {

/// Text that is already JSON.
struct RawJson {
  std::string text;
};

/// Writes JSON straight into a string, for paths where building a tree would cost more than the
/// work itself. Strings must be UTF-8.
class JsonWriter {
 public:
  JsonWriter& begin_object() { return open('{'); }
  JsonWriter& end_object() { return close('}'); }
  JsonWriter& begin_array() { return open('['); }
  JsonWriter& end_array() { return close(']'); }

  JsonWriter& key(std::string_view name) {
    value(name);
    text_ += ':';
    needs_comma_ = false;
    return *this;
  }

  template <class T>
  JsonWriter& member(std::string_view name, const T& content) {
    return key(name).value(content);
  }

  /// Appends a value, or several members, that are JSON already.
  JsonWriter& raw(std::string_view json) {
    if (std::exchange(needs_comma_, true)) text_ += ',';
    text_ += json;
    return *this;
  }

  JsonWriter& value(std::string_view text) {
    raw("\"");
    append_escaped(text);
    text_ += '"';
    return *this;
  }

  JsonWriter& value(const char* text) { return value(std::string_view(text)); }
  JsonWriter& value(std::nullptr_t) { return raw("null"); }
  JsonWriter& value(const RawJson& json) { return raw(json.text); }

  template <class Number>
    requires std::integral<Number> || std::floating_point<Number>
  JsonWriter& value(Number number) {
    if constexpr (std::same_as<Number, bool>) {
      return raw(number ? "true" : "false");
    } else {
      if (!std::isfinite(number)) return value(nullptr);
      std::array<char, 32> digits;
      const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
      return raw({digits.data(), end});
    }
  }

  template <class T>
  JsonWriter& value(const std::optional<T>& content) {
    return content ? value(*content) : value(nullptr);
  }

  template <class T>
  JsonWriter& value(const std::vector<T>& items) {
    begin_array();
    for (const T& item : items) value(item);
    return end_array();
  }

  const std::string& text() const { return text_; }
  RawJson take() {
    needs_comma_ = false;
    return {std::exchange(text_, {})};
  }

  /// Starts again, keeping the memory.
  void clear() {
    text_.clear();
    needs_comma_ = false;
  }

 private:
  JsonWriter& open(char bracket) {
    raw({&bracket, 1});
    needs_comma_ = false;
    return *this;
  }

  JsonWriter& close(char bracket) {
    text_ += bracket;
    needs_comma_ = true;
    return *this;
  }

  /// Whether none of eight bytes is a control character, a quote or a backslash.
  static bool all_plain(const char* bytes) {
    constexpr std::uint64_t each = 0x0101010101010101;
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    const auto below = [](std::uint64_t lanes, std::uint64_t limit) {
      return (lanes - each * limit) & ~lanes & (each * 0x80);
    };
    return (below(word, 0x20) | below(word ^ (each * '"'), 1) | below(word ^ (each * '\\'), 1)) ==
           0;
  }

  void append_escaped(std::string_view text) {
    std::size_t copied = 0;
    for (std::size_t at = 0; at < text.size();) {
      if (text.size() - at >= 8 && all_plain(text.data() + at)) {
        at += 8;
        continue;
      }
      while (at < text.size() && is_plain(text[at])) ++at;
      if (at == text.size()) break;
      text_.append(text, copied, at - copied);
      append_escape(text[at]);
      copied = ++at;
    }
    text_.append(text, copied);
  }

  static bool is_plain(char byte) {
    return static_cast<unsigned char>(byte) >= 0x20 && byte != '"' && byte != '\\';
  }

  void append_escape(char byte) {
    switch (byte) {
      case '"': text_ += "\\\""; break;
      case '\\': text_ += "\\\\"; break;
      case '\n': text_ += "\\n"; break;
      case '\t': text_ += "\\t"; break;
      default: text_ += byte < 0x10 ? "\\u000" : "\\u001"; text_ += "0123456789abcdef"[byte & 0xF];
    }
  }

  std::string text_;
  bool needs_comma_ = false;
};

}  // namespace sounding
