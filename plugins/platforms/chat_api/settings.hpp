#pragma once

#include "protocol.hpp"

#include <sounding/http.hpp>
#include <sounding/params.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace sounding::chat_api {

struct Settings {
  void declare(Fields& field);

  std::string protocol = "chat";
  std::string base_url;
  std::string model;
  std::string api_key_env;
  bool stream = true;
  std::string system;
  std::optional<std::int64_t> max_output_tokens;
  std::optional<Json> body;
  std::optional<Json> quick;
  std::optional<Json> deep;
  std::map<std::string, std::string> headers;
  double idle_timeout_s = 120;
  std::int64_t max_reply_bytes = std::int64_t{32} << 20;
};

const Protocol& protocol_of(const Settings& settings);

/// The request of one mode, ready but for the question and the key.
class RequestTemplate {
 public:
  /// Throws `bad_param`. `mode` names the parameter that `mode_fields` came from.
  RequestTemplate(const Settings& settings, std::string_view mode,
                  const std::optional<Json>& mode_fields);

  http::Request request_for(std::string_view question) const;

  /// The model that is asked for, which a mode may change.
  const std::string& model() const { return model_; }

 private:
  http::Request request_;
  std::string before_question_;
  std::string after_question_;
  std::string model_;
};

}  // namespace sounding::chat_api
