#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct ssl_ctx_st;

namespace sounding::workbench {

/// What the workbench speaks TLS with: a certificate, its chain and its key.
class Certificate {
 public:
  /// Both are PEM, and may be one file. Throws InputError for what no browser could connect with.
  Certificate(const std::filesystem::path& chain_file, const std::filesystem::path& key_file);

  /// Its host names in small letters, which may begin with "*.", and then its IP addresses.
  const std::vector<std::string>& names() const { return names_; }

  /// The one to put in the workbench's address.
  std::optional<std::string> usual_name() const;

  /// Makes the context a server's. False if OpenSSL refuses.
  bool install_in(ssl_ctx_st& context) const;

 private:
  struct Parts;
  std::shared_ptr<const Parts> parts_;
  std::vector<std::string> names_;
};

}  // namespace sounding::workbench
