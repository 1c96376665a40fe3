// `sounding plugins check`: each check runs in a process of its own, so a crash is just a result.
#include "base/child_process.hpp"
#include "base/loop.hpp"
#include "base/os.hpp"
#include "base/text.hpp"
#include "check/checks.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/stopper.hpp"
#include "formats/whole_file.hpp"
#include "loader/library.hpp"

#include <fmt/format.h>

#include <random>

namespace sounding::cli {
namespace {

namespace fs = std::filesystem;

/// For one that keeps its host busy, and so never looks hung.
constexpr std::chrono::minutes longest_check(10);

Json check_result(const check::Check& check, const char* result, std::string_view detail) {
  return {{"name", check.name}, {"rule", check.rule}, {"result", result}, {"detail", detail}};
}

Json check_here(const check::Check& check, const Options& options, const fs::path& scratch) {
  try {
    check::Subject subject({fs::absolute(options.plugin), options.params, options.replies,
                            options.plugin_dirs, scratch});
    const std::string why_not = check.run(subject);
    return check_result(check, why_not.empty() ? "passed" : "skipped", why_not);
  } catch (const InputError& error) {
    return {{"refusal", error.what()}};
  } catch (const std::exception& error) {
    return check_result(check, "failed", error.what());
  }
}

Json check_in_child(const check::Check& check, const Options& options, const fs::path& scratch) {
  Stopper stopper(options);
  stopper.is_running = false;
  const fs::path folder = scratch / check.name;
  fs::create_directory(folder);
  std::vector<std::string> arguments{"plugins", "check", fs::absolute(options.plugin)};
  const auto pass_on = [&](const char* option, const std::string& value) {
    if (!value.empty()) arguments.push_back(option + ('=' + value));
  };
  pass_on("--only", check.name);
  pass_on("--result-folder", folder);
  pass_on("--workspace", folder);
  pass_on("--params", options.params);
  pass_on("--replies", options.replies);
  pass_on("--hang-after", std::to_string(options.hang_after_s));
  for (const std::string& plugins : options.plugin_dirs) pass_on("--plugin-dir", plugins);

  const os::ChildProcess child(program_path(), arguments, folder / ".output");
  for (const Instant end = wall_time() + longest_check; !child.has_exited();) {
    if (wall_time() > end) return check_result(check, "failed", "it took over ten minutes");
    if (stopper.is_stopped()) throw std::runtime_error("the check was stopped");
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  if (fs::exists(folder / ".result")) return Json::parse(read_whole_file(folder / ".result"));
  const std::string output(trimmed(read_whole_file(folder / ".output")));
  const std::size_t error = output.rfind("error: ");
  return check_result(check, "failed",
                      error == std::string::npos ? "its process ended. " + output.substr(0, 2000)
                                                 : output.substr(error + 7));
}

/// Whether this failure and the one before it are the same, as with a file that does not load or a
/// plugin that always hangs. The other checks would only repeat it.
bool keeps_failing(const Json& results) {
  const Json& last = results.back();
  return last["result"] == "failed" && results.size() > 1 &&
         results[results.size() - 2]["detail"] == last["detail"];
}

const check::Check& check_named(const std::string& name) {
  std::string names;
  for (const check::Check& check : check::all_checks()) {
    if (check.name == name) return check;
    (names += ' ') += check.name;
  }
  throw InputError(fmt::format("there is no check '{}'. There are:{}", name, names));
}

}  // namespace

ExitCode check_plugin(const Options& options) {
  if (!fs::is_regular_file(options.plugin)) throw InputError("there is no file " + options.plugin);
  if (!options.result_folder.empty()) {
    const Json result = check_here(check_named(options.only), options, options.result_folder);
    write_whole_file(fs::path(options.result_folder) / ".result", dump(result));
    return complete;
  }

  const fs::path scratch =
      fs::temp_directory_path() / fmt::format("sounding-check-{:x}", std::random_device()());
  if (!fs::create_directory(scratch)) throw std::runtime_error("cannot make " + scratch.string());
  const Loop::Guard tidy([&] {
    std::error_code ignored;
    fs::remove_all(scratch, ignored);
  });
  Json results = Json::array();
  bool has_failed = false;
  for (const check::Check& check : check::all_checks()) {
    if (!options.only.empty() && &check_named(options.only) != &check) continue;
    const Json result = options.only.empty() ? check_in_child(check, options, scratch)
                                             : check_here(check, options, scratch);
    // After a failure, such as of its schema, that is the likelier cause.
    if (result.contains("refusal") && has_failed) break;
    if (result.contains("refusal")) throw InputError(result["refusal"].get<std::string>());
    results.push_back(result);
    has_failed = has_failed || result["result"] == "failed";
    const std::string detail = result["detail"];
    if (!options.wants_json()) {
      print_line(fmt::format("{:8} {:15} {}", result.value("result", ""), check.name,
                             detail.empty() ? check.rule : detail));
      std::fflush(stdout);
    }
    if (keeps_failing(results)) break;
  }
  if (options.wants_json()) print_json({{"passed", !has_failed}, {"checks", results}});
  return has_failed ? failure : complete;
}

}  // namespace sounding::cli
