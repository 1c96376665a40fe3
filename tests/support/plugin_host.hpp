#pragma once

#include <sounding/abi.h>
#include <sounding/failure.hpp>
#include <sounding/http.hpp>
#include <sounding/json.hpp>
#include <sounding/record.hpp>

#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sounding::testing {

/// A scripted HTTP response.
struct Reply {
  int code = 200;
  std::string headers;
  std::vector<std::string> chunks;
  Status ending = Status::ok;  ///< Anything else breaks the transfer after the chunks.
  std::string much_later;      ///< Arrives only if the plugin still wants more.
};

/// All that one call emitted.
struct Outcome {
  std::optional<Failure> failure;
  std::vector<Json> emitted;
  std::vector<Json> records;   ///< The members of Record, with `details` parsed.
  std::vector<Json> verdicts;  ///< The result, or {"failed": status, "message": ...}.
  std::vector<Json> tallies;   ///< {figure: [numerator, denominator], "question_type": ...}.
};

/// Drives one plugin through the C ABI, with scripted services and no kernel.
class PluginHost {
 public:
  /// `target` is a bundled plugin's CMake target, such as "judge_rule".
  explicit PluginHost(const std::string& target);
  explicit PluginHost(const sounding_plugin* plugin) : plugin_(plugin) {}
  PluginHost(const PluginHost&) = delete;
  PluginHost& operator=(const PluginHost&) = delete;
  ~PluginHost();

  Json manifest() const;

  /// Returns the traits, or throws the plugin's Failure.
  Json create(const Json& params, const Json& context = {{"id", "test"}});

  Outcome ask(const std::string& question, const Json& options = {{"mode", "quick"}});
  Outcome collect();
  Outcome judge(const std::vector<Record>& records);
  Outcome measure(const std::vector<Record>& records);
  Outcome conclude();
  Outcome report(const Json& run);

  std::deque<Reply> replies;                   ///< Served in order.
  std::vector<http::Request> requests;         ///< What the plugin sent.
  std::map<std::string, std::string> secrets;  ///< By parameter name.
  std::vector<std::string> logged;

  std::deque<std::pair<Status, std::string>> model_replies;  ///< Served in order.
  std::vector<Json> model_questions;    ///< The options, with "model" and "text".
  std::filesystem::path run_directory;  ///< Staged files are written straight into it.

 private:
  struct OpenCall;
  Outcome call(const std::function<void(sounding_call*)>& start);

  const sounding_plugin* plugin_;
  void* self_ = nullptr;
  Json traits_;
};

}  // namespace sounding::testing
