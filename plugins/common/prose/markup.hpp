// Recognisers for the parts of an answer that are not its words. Each is given the rest of the text
// and returns how many bytes the thing takes, or 0 if the text does not start with one.
#pragma once

#include <cstddef>
#include <string_view>

namespace sounding::prose::markup {

constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool is_letter(char byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; }

/// `(address "title")` or `[label]`, after a link's text.
std::size_t link_target(std::string_view text);

/// The rest of an address, up to a space or the prose that follows it.
std::size_t address_tail(std::string_view text);

/// The rest of a host name from one of its dots: `.example.com`.
std::size_t host_tail(std::string_view text);

/// A whole line such as `[4]: https://example.com "Title"`.
std::size_t source_line(std::string_view text);

/// `[3]`, `[^3]`, `[citation:3]`, or `-\n3\n` as a chat page's text has it.
std::size_t citation_mark(std::string_view text);

/// A known HTML tag, or a whole `<think>` element.
std::size_t html_tag(std::string_view text);

/// `&amp;` or `&#x20;`. Sets `code` to the character.
std::size_t entity(std::string_view text, char32_t& code);

/// `- ` or `• `.
std::size_t bullet(std::string_view text);

/// `1. `, `1)` or `1、`.
std::size_t item_number(std::string_view text);

/// A whole line such as `---` or `|:--|--|`.
std::size_t ruled_line(std::string_view text);

}  // namespace sounding::prose::markup
