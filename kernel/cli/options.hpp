#pragma once

#include "formats/node.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sounding::cli {

enum ExitCode : std::uint8_t { complete = 0, failure = 1, bad_input = 2, incomplete = 3 };

/// What was typed.
struct Options {
  bool wants_json() const { return format == "json"; }

  bool selects(const std::string& its_client, const std::string& its_experiment) const {
    return client.value_or(its_client) == its_client &&
           experiment.value_or(its_experiment) == its_experiment;
  }

  std::string workspace = ".";
  std::string out;
  std::string env_file;
  std::vector<std::string> plugin_dirs;
  std::string log_level = "info";
  std::string format = "text";
  std::string lang;  ///< Of the terminal. Empty where the environment decides.
  std::optional<double> grace_s;
  int hang_after_s = 300;

  /// `serve`, `mcp` and `worker` give their own arguments to the children that run their plugins.
  std::vector<std::string> as_typed;
  bool is_child = false;

  std::string config;
  std::string run;
  std::string other_run;
  std::string tag;
  std::string treated;
  std::string language;
  std::string plugin;
  bool dry_run = false;
  bool yes = false;
  bool all = false;
  std::vector<std::string> runs;
  std::optional<std::string> client;
  std::optional<std::string> experiment;
  std::size_t limit = SIZE_MAX;
  std::string file;
  bool call = false;
  std::string profile;
  bool check = false;
  bool force = false;
  bool calibrate = false;
  std::optional<double> budget;
  std::optional<double> search_price;
  std::string every;
  int times = 0;
  bool with_workers = false;
  bool exit_when_idle = false;
  double lease_s = 20;
  std::string host = "127.0.0.1";
  int port = 8810;
  std::string tls_cert;
  std::string tls_key;
  bool allow_runs = false;

  /// `report`.
  std::string month;
  std::string zone;
  std::string title;
  std::vector<std::string> reporters;

  /// `plugins new` and `plugins check`.
  std::string kind;
  std::string checked_plugin;
  std::string plugin_language = "cpp";
  std::string params;
  std::string replies;
  std::string only;
  int time_limit_s = 60;
  std::string result_folder;

  /// A plugin's command, or the members of a review.
  std::string command;
  Node arguments;
  std::string output_id;
  std::string judge;

  std::vector<std::string> platforms;
  std::vector<std::string> queries;
  std::string dataset;
  std::string encoding;
  std::string mode;
  std::string repeat;
  std::string api_key_env;
  std::string controller_model;
  std::string controller_url;
  std::string browser_program;
  std::string profile_dir;
};

}  // namespace sounding::cli
