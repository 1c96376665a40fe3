#include "workbench/auth/pasted_key.hpp"

#include "base/errors.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace sounding::workbench {
namespace {

constexpr std::size_t longest_pasted_key = 8192;

std::string_view without_wrapping(std::string_view text, const std::string& variable) {
  const std::string name = ascii_lower(variable);
  for (std::size_t had = 0; std::exchange(had, text.size()) != text.size();) {
    text = trimmed(text);
    for (const std::string_view quote : {"\"", "'", "`", "“", "”", "‘", "’", "「", "」"}) {
      if (text.starts_with(quote)) text.remove_prefix(quote.size());
      if (text.ends_with(quote)) text.remove_suffix(quote.size());
    }
    for (const std::string& label : std::initializer_list<std::string>{
             "export ", name + '=', name + " =", "authorization:", "bearer "}) {
      if (ascii_lower(text.substr(0, label.size())) == label) text.remove_prefix(label.size());
    }
  }
  return text;
}

Message fault_in_key(std::string_view key, const std::string& variable, bool is_address) {
  const auto has = [key](std::string_view part) { return key.find(part) != std::string::npos; };
  const auto is_plain = [](char letter) { return letter > ' ' && letter <= '~'; };
  if (key.empty() || key == variable || ascii_lower(key) == "bearer")
    return Message("workbench.key_empty", "paste the value first");
  if (key.find_first_of(white_space) != std::string::npos)
    return Message("workbench.key_in_parts",
                   "it has a space or a line break inside. Copy one value, and nothing else");
  if (has("***") || has("...") || has("…") || has("•"))
    return Message("workbench.key_masked",
                   "part of it is hidden by stars or dots. Copy the whole value, which a service "
                   "may show only when it is made");
  if (!std::ranges::all_of(key, is_plain))
    return Message("workbench.key_not_ascii",
                   "it has Chinese, full-width or other special characters. Copy only the value");
  const bool is_web = key.starts_with("https://") || key.starts_with("http://");
  if (is_web == is_address) return {};
  return is_address
             ? Message("workbench.key_not_address", "give an address that begins with https://")
             : Message("workbench.key_is_address", "that is an address, and not a key");
}

}  // namespace

std::string pasted_key(std::string text, const std::string& variable, bool is_address) {
  if (text.size() > longest_pasted_key)
    throw InputError(Message("workbench.key_too_long", "that is too long for a key"));
  for (const char* unseen : {"\u200B", "\u200C", "\u200D", "\u2060", "\uFEFF"})
    replace_all(text, unseen, "");
  for (const char* space : {"\u00A0", "\u3000"}) replace_all(text, space, " ");
  const std::string_view key = without_wrapping(text, variable);
  if (const Message fault = fault_in_key(key, variable, is_address); !fault.empty())
    throw InputError(fault);
  return std::string(key);
}

}  // namespace sounding::workbench
