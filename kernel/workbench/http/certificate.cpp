#include "workbench/http/certificate.hpp"

#include "base/errors.hpp"
#include "base/log.hpp"
#include "base/system_errors.hpp"

#include <sounding/text.hpp>

#include <arpa/inet.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <fstream>

namespace sounding::workbench {
namespace fs = std::filesystem;
namespace {

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

constexpr std::time_t notice_of_expiry_s = 30L * 24 * 60 * 60;

[[noreturn]] void refuse_pem(const fs::path& file, const Message& why) {
  ERR_clear_error();
  throw InputError(Origin{file.string()}, why);
}

std::string pem_in(const fs::path& file) {
  std::string text(1U << 20U, '\0');
  errno = 0;
  std::ifstream stream(file, std::ios::binary);
  stream.read(text.data(), std::ssize(text));
  if (!stream.is_open() || stream.bad())
    refuse_pem(file, Message("formats.unreadable", "cannot be read: {}", system_reason(errno)));
  text.resize(static_cast<std::size_t>(stream.gcount()));
  if (text.find("-----BEGIN ") == std::string::npos)
    refuse_pem(file, Message("workbench.not_pem",
                             "it is not PEM, which is text with a line that begins -----BEGIN. "
                             "openssl can convert a .pfx or .der file."));
  return text;
}

Owned<BIO> reader_of_pem(const std::string& text) {
  return {BIO_new_mem_buf(text.data(), static_cast<int>(text.size())), BIO_free_all};
}

/// OpenSSL's own would ask at the terminal, where a service has nobody.
int give_no_passphrase(char* /*buffer*/, int /*size*/, int /*writes*/, void* was_asked) {
  if (was_asked != nullptr) *static_cast<bool*>(was_asked) = true;
  return -1;
}

std::vector<Owned<X509>> chain_in(const fs::path& file) {
  const std::string text = pem_in(file);
  const Owned<BIO> pem = reader_of_pem(text);
  std::vector<Owned<X509>> chain;
  while (X509* next = PEM_read_bio_X509(pem.get(), nullptr, give_no_passphrase, nullptr))
    chain.emplace_back(next, X509_free);
  if (ERR_GET_REASON(ERR_peek_last_error()) != PEM_R_NO_START_LINE)
    refuse_pem(file, Message("workbench.damaged_certificate",
                             "its certificate number {} is damaged", chain.size() + 1));
  if (chain.empty())
    refuse_pem(file, Message("workbench.no_certificate",
                             "it holds no certificate, which --tls-cert must name"));
  ERR_clear_error();
  return chain;
}

Owned<EVP_PKEY> key_in(const fs::path& file) {
  const std::string text = pem_in(file);
  bool is_encrypted = false;
  Owned<EVP_PKEY> key(PEM_read_bio_PrivateKey(reader_of_pem(text).get(), nullptr,
                                              give_no_passphrase, &is_encrypted),
                      EVP_PKEY_free);
  if (key) return key;
  refuse_pem(file, is_encrypted
                       ? Message("workbench.encrypted_key",
                                 "the key is encrypted with a passphrase. Make a copy that has "
                                 "none: openssl pkey -in {} -out NEW_FILE",
                                 file.string())
                       : Message("workbench.no_private_key",
                                 "it holds no whole private key, which --tls-key must name"));
}

std::string text_of_time(const ASN1_TIME* time) {
  std::tm parts{};
  std::array<char, 32> text{};
  ASN1_TIME_to_tm(time, &parts);
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M UTC", &parts)};
}

void check_dates(const X509* certificate, std::size_t number, const fs::path& file) {
  const ASN1_TIME* begin = X509_get0_notBefore(certificate);
  const ASN1_TIME* end = X509_get0_notAfter(certificate);
  const std::time_t now = std::time(nullptr);
  const Message which = number == 1 ? Message("workbench.own_certificate", "the certificate")
                                    : Message("workbench.chain_certificate",
                                              "certificate number {} of the chain", number);
  if (ASN1_TIME_cmp_time_t(end, now) < 0)
    refuse_pem(file, Message("workbench.expired", "{} expired on {}", which, text_of_time(end)));
  if (ASN1_TIME_cmp_time_t(begin, now) > 0)
    refuse_pem(file, Message("workbench.not_yet_valid",
                             "{} is not valid before {}. Is this machine's clock right?", which,
                             text_of_time(begin)));
  if (ASN1_TIME_cmp_time_t(end, now + notice_of_expiry_s) < 0)
    log::warn(labelled(file.string(), Message("workbench.expires_soon", "{} expires on {}", which,
                                              text_of_time(end))));
}

std::vector<std::string> alternative_names(const X509* certificate) {
  const Owned<GENERAL_NAMES> all(static_cast<GENERAL_NAMES*>(X509_get_ext_d2i(
                                     certificate, NID_subject_alt_name, nullptr, nullptr)),
                                 GENERAL_NAMES_free);
  std::vector<std::string> hosts;
  std::vector<std::string> addresses;
  for (int index = 0; index < sk_GENERAL_NAME_num(all.get()); ++index) {
    int type = 0;
    const auto* value = static_cast<const ASN1_STRING*>(
        GENERAL_NAME_get0_value(sk_GENERAL_NAME_value(all.get(), index), &type));
    if (type != GEN_DNS && type != GEN_IPADD) continue;
    const unsigned char* data = ASN1_STRING_get0_data(value);
    const std::string bytes(data, data + ASN1_STRING_length(value));
    std::array<char, INET6_ADDRSTRLEN> text{};
    if (type == GEN_DNS) {
      hosts.push_back(ascii_lower(bytes));
    } else if (bytes.size() == 4 || bytes.size() == 16) {
      addresses.emplace_back(
          inet_ntop(bytes.size() == 4 ? AF_INET : AF_INET6, data, text.data(), text.size()));
    }
  }
  hosts.insert(hosts.end(), addresses.begin(), addresses.end());
  return hosts;
}

/// A browser takes an address that is typed with a port for http://, and would show only a reset.
void answer_plain_http(const SSL* connection, int event, int /*result*/) {
  if (event != SSL_CB_ACCEPT_EXIT || ERR_GET_REASON(ERR_peek_last_error()) != SSL_R_HTTP_REQUEST)
    return;
  constexpr std::string_view page =
      "HTTP/1.1 400 Bad Request\r\nContent-Type: text/html; charset=utf-8\r\n"
      "Connection: close\r\n\r\n"
      R"(<!doctype html><script>location.protocol = "https:"</script>
请改用 https:// 开头的地址。Use https:// in the address.
)";
  std::array<char, 1U << 14U> unread{};  // Closing with it unread would discard the answer.
  recv(SSL_get_fd(connection), unread.data(), unread.size(), MSG_DONTWAIT);
  send(SSL_get_fd(connection), page.data(), page.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
}

}  // namespace

struct Certificate::Parts {
  std::vector<Owned<X509>> chain;  ///< The server's own first.
  Owned<EVP_PKEY> key;
};

Certificate::Certificate(const fs::path& chain_file, const fs::path& key_file)
    : parts_(std::make_shared<Parts>(Parts{chain_in(chain_file), key_in(key_file)})),
      names_(alternative_names(parts_->chain.front().get())) {
  const std::vector<Owned<X509>>& chain = parts_->chain;
  if (X509_check_private_key(chain.front().get(), parts_->key.get()) != 1)
    refuse_pem(key_file, Message("workbench.wrong_key",
                                 "this key does not belong to the first certificate in {}",
                                 chain_file.string()));
  for (std::size_t index = 0; index < chain.size(); ++index)
    check_dates(chain[index].get(), index + 1, chain_file);
  if (const Owned<SSL_CTX> trial(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
      !trial || !install_in(*trial)) {
    const char* reason = ERR_reason_error_string(ERR_peek_last_error());
    refuse_pem(chain_file, Message("workbench.unfit_certificate", "OpenSSL refuses it: {}",
                                   reason != nullptr ? reason : "?"));
  }
  if (names_.empty())
    log::warn(
        labelled(chain_file.string(),
                 Message("workbench.nameless_certificate",
                         "the certificate has no subjectAltName, so browsers will refuse it")));
}

std::optional<std::string> Certificate::usual_name() const {
  const auto is_for_others = [](const std::string& name) {
    return !name.starts_with('*') && name != "localhost" && name != "127.0.0.1" && name != "::1";
  };
  if (const auto name = std::ranges::find_if(names_, is_for_others); name != names_.end())
    return *name;
  if (std::ranges::count(names_, "localhost") > 0) return "localhost";
  return std::nullopt;
}

bool Certificate::install_in(SSL_CTX& context) const {
  SSL_CTX_set_options(&context, SSL_OP_NO_COMPRESSION | SSL_OP_NO_RENEGOTIATION);
  SSL_CTX_set_info_callback(&context, answer_plain_http);
  const auto add = [&context](const Owned<X509>& issuer) {
    return SSL_CTX_add1_chain_cert(&context, issuer.get()) == 1;
  };
  const std::vector<Owned<X509>>& chain = parts_->chain;
  return SSL_CTX_set_min_proto_version(&context, TLS1_2_VERSION) == 1 &&
         SSL_CTX_set_cipher_list(&context, "ECDHE+AESGCM:ECDHE+CHACHA20") == 1 &&
         SSL_CTX_use_certificate(&context, chain.front().get()) == 1 &&
         SSL_CTX_use_PrivateKey(&context, parts_->key.get()) == 1 &&
         std::all_of(chain.begin() + 1, chain.end(), add);
}

}  // namespace sounding::workbench
