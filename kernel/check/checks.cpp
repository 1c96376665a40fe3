#include "check/checks.hpp"

#include "check/payloads.hpp"
#include "formats/schema.hpp"
#include "loader/library.hpp"

#include <fmt/format.h>

#include <array>
#include <numeric>

namespace sounding::check {
namespace {

/// Where there are more places to fail or to split at, this many are tried, evenly spread.
constexpr std::size_t most_places = 200;

std::vector<std::size_t> places_below(std::size_t end) {
  std::vector<std::size_t> places(std::min(end, most_places));
  for (std::size_t index = 0; index < places.size(); ++index)
    places[index] = index * end / places.size();
  return places;
}

/// Adds to a Breach the circumstances in which it happened.
template <class Trial>
auto attempt(const std::string& circumstances, const Trial& trial) {
  try {
    return trial();
  } catch (const Breach& breach) {
    throw Breach(fmt::format("{}, {}", circumstances, breach.what()));
  }
}

Outcome work_on(Subject& subject, const Sample& sample) {
  return attempt(sample.label, [&] { return subject.work(sample); });
}

std::size_t results_of(const Outcome& outcome) {
  return outcome.records.size() + outcome.verdicts.size() + outcome.tallies.size() +
         outcome.files.size();
}

Json essence_of(const Outcome& outcome) {
  return {outcome.failure ? name_of(outcome.failure->status) : "ok", outcome.records,
          outcome.verdicts, outcome.emitted};
}

std::string check_exports(Subject& subject) {
  for (const std::string& symbol : exports_of(subject.plugin().file)) {
    if (symbol == "sounding_plugin_entry") continue;
    throw Breach(
        fmt::format("it also exports {}, which may clash with another plugin's. Build it "
                    "with sounding_add_plugin(), or make that static",
                    symbol));
  }
  const auto* commands =
      static_cast<const sounding_commands*>(subject.plugin().entry->table(SOUNDING_COMMANDS));
  const bool takes_commands = !subject.plugin().commands.empty() || subject.plugin().uses_login;
  if (takes_commands && (commands == nullptr || commands->run == nullptr))
    throw Breach("it has commands or a login, but no " SOUNDING_COMMANDS " table");
  if (subject.plugin().entry->table("sounding.unheard-of/1") != nullptr)
    throw Breach("it gives a table for an id that it cannot know");
  return "";
}

void check_rules(const Json& schema, const std::string& name) {
  if (schema.contains("default")) {
    try {
      conform(parse_yaml(dump(schema["default"]), ""), schema, "the default of " + name);
    } catch (const InputError& error) {
      throw Breach(error.what());
    }
  }
  const Json properties = schema.value("properties", Json::object());
  for (const Json& required : schema.value("required", Json::array())) {
    if (!properties.contains(required))
      throw Breach(fmt::format("{} is required, but not among the properties", dump(required)));
  }
  for (const auto& [key, rule] : properties.items()) check_rules(rule, '\'' + key + '\'');
}

void check_that_it_worked(const Outcome& outcome, const std::string& kind) {
  if (outcome.failure && outcome.failure->status == Status::internal && outcome.operations == 0)
    throw Breach(fmt::format("it failed by itself: {}", outcome.failure->what()));
  if (!outcome.failure && results_of(outcome) == 0 && (kind == "judge" || kind == "platform"))
    throw Breach("it finished with SOUNDING_OK and no result");
}

std::string check_schema(Subject& subject) {
  const Plugin& plugin = subject.plugin();
  check_payload("manifest", Json::parse(plugin.entry->manifest));
  check_rules(plugin.params, "its parameters");
  for (const Json& command : plugin.commands) check_rules(command["arguments"], "a command");
  const Json traits = subject.instance()->traits();
  check_payload("traits", traits);
  if (plugin.kind == "metric" && !traits.contains("figures"))
    throw Breach("a metric's traits need its figures");
  std::size_t failures = 0;
  std::string last_failure;
  for (const Sample& sample : subject.samples) {
    const Outcome outcome = work_on(subject, sample);
    check_that_it_worked(outcome, plugin.kind);
    failures += outcome.failure ? 1 : 0;
    if (outcome.failure) last_failure = outcome.failure->what();
    for (const Json& record : outcome.records) check_payload("details", record["details"]);
    for (const Json& json : outcome.emitted)
      check_payload(plugin.kind == "source" ? "source_note" : "finding", json);
  }
  if (failures < subject.samples.size()) return "";
  return "no call succeeded, so its results are unchecked. Try --replies. It said: " + last_failure;
}

std::string check_lifetime(Subject& subject) {
  subject.instance().reset();
  auto first = subject.instance();
  const auto second = subject.instance();
  const Json alone = essence_of(subject.work(*first, subject.samples.front()));
  first.reset();
  if (essence_of(subject.work(*second, subject.samples.front())).front() != alone.front())
    throw Breach("an instance ends its work otherwise once another has been destroyed");
  return "";
}

std::string check_finishing(Subject& subject) {
  for (const Sample& sample : subject.samples) {
    const auto host = subject.instance();
    // Twice, since a call that is finished again later shows only in the next.
    attempt(sample.label, [&] { return subject.work(*host, sample); });
    if (subject.plugin().kind != "metric")
      attempt(sample.label, [&] { return subject.work(*host, sample); });
  }
  return "";
}

std::string check_faults(Subject& subject, Fault::Kind kind, const char* what) {
  int operations = 0;
  for (const Sample& sample : subject.samples) {
    const Outcome whole = work_on(subject, sample);
    operations += whole.operations;
    for (const std::size_t place : places_below(whole.operations)) {
      attempt(fmt::format("{}, where operation {} {}", sample.label, place + 1, what), [&] {
        const Outcome outcome = subject.work(sample, Fault{kind, static_cast<int>(place)});
        if (!outcome.failure && results_of(outcome) == 0 && results_of(whole) > 0)
          throw Breach("it finished with SOUNDING_OK and no result, which hides the failure");
      });
    }
  }
  return operations > 0 ? "" : "it asked nothing of its host";
}

std::string check_cancellation(Subject& subject) {
  return check_faults(subject, Fault::Kind::cancellation, "is cancelled");
}

std::string check_host_failures(Subject& subject) {
  check_faults(subject, Fault::Kind::once, "fails");
  return check_faults(subject, Fault::Kind::lasting, "and all after it fail");
}

std::string check_splits(Subject& subject) {
  bool has_split = false;
  for (Sample sample : subject.samples) {
    const auto host = subject.instance();
    const Json whole =
        essence_of(attempt(sample.label, [&] { return subject.work(*host, sample); }));
    if (host->requests.empty() || sample.reply.chunks.empty()) continue;
    has_split = true;
    const std::string body = sample.reply.chunks.front();
    const auto compare = [&](const std::string& how) {
      attempt(sample.label + " split " + how, [&] {
        if (essence_of(subject.work(sample)) != whole) throw Breach("it gave another result");
      });
    };
    sample.reply.chunks.clear();
    for (const char byte : body) sample.reply.chunks.emplace_back(1, byte);
    compare("into single bytes");
    for (const std::size_t place : places_below(body.size() - 1)) {
      sample.reply.chunks = {body.substr(0, place + 1), body.substr(place + 1)};
      compare(fmt::format("after byte {}", place + 1));
    }
  }
  return has_split ? "" : "it read no HTTP reply";
}

std::string check_empty_input(Subject& subject) {
  for (const Sample& sample : empty_samples(subject.samples.front())) work_on(subject, sample);
  return "";
}

std::string check_huge_input(Subject& subject) {
  for (const Sample& sample : huge_samples(subject.samples.front())) work_on(subject, sample);
  return "";
}

constexpr std::array<Check, 9> checks{{
    {"exports", "It loads, has its tables, and exports only its entry point.", check_exports},
    {"schema", "Its manifest, defaults, traits and results fit their schemas.", check_schema},
    {"create-destroy", "Instances come and go without harming each other.", check_lifetime},
    {"one-finish", "Each call is finished exactly once, and not used after.", check_finishing},
    {"cancellation", "A call that is cancelled at any point finishes.", check_cancellation},
    {"host-failures", "It survives, and does not hide, each operation failing in turn.",
     check_host_failures},
    {"split-streams", "A reply gives the same result wherever it is split.", check_splits},
    {"empty-input", "It survives empty texts, an empty reply and no records.", check_empty_input},
    {"huge-input", "It survives very long texts and very many records.", check_huge_input},
}};

}  // namespace

std::span<const Check> all_checks() { return checks; }

}  // namespace sounding::check
