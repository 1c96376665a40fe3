#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace sounding::chat_api {

class Value;

/// A JSON parser with its buffers. All of a platform's replies take turns with one.
///
/// A service that counts in UTF-16 may send an emoji's two surrogates in two events. JSON allows
/// that and UTF-8 cannot hold it, so a lone surrogate is read as a private-use stand-in. Text that
/// has been put together goes through `join_surrogates`.
class Parser {
 public:
  Parser();
  ~Parser();

  /// Nothing, unless `text` is whole JSON.
  Value parse(std::string_view text);

 private:
  struct Buffers;
  std::unique_ptr<Buffers> buffers_;
};

/// Turns each pair of stand-ins into its character, and one that is left over into U+FFFD.
void join_surrogates(std::string& text);

}  // namespace sounding::chat_api
