#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sounding::citing {

struct Address {
  std::string host;  ///< In small letters and Unicode, without `www.` and the like.
  std::string site;  ///< The registered domain, as a rule.
  std::string page;  ///< The same for every way to write it. Empty where a redirect hides it.
};

/// Nothing unless `url` is a web address. Its scheme may be left out.
std::optional<Address> read_address(std::string_view url);

/// Where a source leads: like `read_address`, but never the site of a known redirect.
std::optional<Address> address_of_source(std::string_view url, std::string_view title);

/// Whether `host` is `domain` or a subdomain of it.
bool is_within(std::string_view host, std::string_view domain);

}  // namespace sounding::citing
