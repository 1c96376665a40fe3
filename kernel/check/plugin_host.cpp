#include "base/crash_guard.hpp"
#include "base/system_errors.hpp"
#include "check/open_call.hpp"

#include <sounding/plugin_host.hpp>

namespace sounding::check {
namespace {

using Result = OpenCall::Result;

struct Batch {
  Batch(const PluginHost& host, const std::vector<Record>& records) {
    for (const Record& record : records)
      pointers.push_back(&raw.emplace_back(as_given(host, record)));
  }
  std::deque<sounding_record> raw;
  std::vector<const sounding_record*> pointers;
};

/// Reads what a plugin emitted. What would fail a run is a Breach.
void as_a_run_does(const std::function<void()>& read) {
  try {
    read();
  } catch (const std::exception& error) {
    throw Breach(reason_of(error));
  }
}

crash_guard::Name hosted_plugin() {
  static const crash_guard::Name name = crash_guard::name("it");
  return name;
}

}  // namespace

struct PluginHost::Terms : OpenCall::Rights {};

PluginHost::PluginHost(const sounding_plugin* plugin) : plugin_(plugin) {}
PluginHost::PluginHost(const PluginFile& file) : presets(file.presets), plugin_(file.entry) {}
PluginHost::~PluginHost() { destroy(); }

template <class Table>
const Table& PluginHost::table(const char* id) const {
  const void* found = plugin_->table(id);
  if (found == nullptr) throw Breach(Message("check.no_table", "it has no {}", id));
  return *static_cast<const Table*>(found);
}

Outcome PluginHost::call(Terms terms, const std::function<void(sounding_call*)>& start) {
  terms.services.has_state = terms.services.has_state || !is_metric();
  OpenCall& open = *calls_.emplace_back(std::make_unique<OpenCall>(*this, std::move(terms)));
  try {
    const crash_guard::InPlugin inside(hosted_plugin());
    start(&open);
    open.drain();
  } catch (const Breach& breach) {
    open.accuse(breach.message);
  } catch (...) {
    open.accuse(
        Message("check.exception", "it let an exception out: {}", current_failure().message));
  }
  if (!open.is_finished)
    open.accuse(Message("check.stranded", "it neither finished its call nor waits for anything"));
  for (const auto& each : calls_) {
    if (!each->breach.empty()) throw Breach(each->breach);
  }
  return std::move(open.outcome);
}

Json PluginHost::manifest() const { return Json::parse(plugin_->manifest); }

void PluginHost::destroy() {
  const crash_guard::InPlugin inside(hosted_plugin());
  if (self_ && plugin_->destroy != nullptr) plugin_->destroy(*self_);
  self_.reset();
}

Json PluginHost::create(const Json& params, const Json& context) {
  destroy();
  Json emitted = Json::object();
  wants_facets_ = context.value("wants_facets", false);
  void* self = nullptr;
  if (plugin_->create != nullptr) {
    const Outcome outcome = call({{{Result::json}}}, [&](sounding_call* open) {
      self = plugin_->create(open, to_abi(dump(params)), to_abi(dump(context)));
    });
    if (outcome.failure) throw Failure(*outcome.failure);
    if (outcome.emitted.size() > 1)
      throw Breach(Message("check.traits_twice", "it emitted its traits twice"));
    if (!outcome.emitted.empty()) emitted = outcome.emitted.front();
  }
  self_ = self;
  const PluginKind kind = read_as<PluginKind>(manifest().at("kind"));
  as_a_run_does([&] { traits_ = read_traits(emitted, kind); });
  return emitted;
}

Outcome PluginHost::ask(const std::string& question, const Json& options) {
  const std::string options_text = dump(options);
  const sounding_question raw{sizeof raw, question.empty() ? sounding_view{} : to_abi(question),
                              to_abi(options_text)};
  Outcome outcome = call({{{Result::record}, {.may_wait = true}}}, [&](sounding_call* open) {
    table<sounding_platform>(SOUNDING_PLATFORM).ask(self_.value(), open, &raw);
  });
  if (outcome.records.size() > 1)
    throw Breach(Message("host.two_answers", "it emitted two answers to one question"));
  return outcome;
}

Outcome PluginHost::collect() {
  const Terms terms{{{Result::record, Result::json}, {.may_wait = may_wait(), .has_files = true}}};
  Outcome outcome = call(terms, [&](sounding_call* open) {
    table<sounding_source>(SOUNDING_SOURCE).collect(self_.value(), open, nullptr);
  });
  SourceRemarks remarks;
  for (const Json& json : outcome.emitted) as_a_run_does([&] { remarks.add(json); });
  return outcome;
}

Outcome PluginHost::judge(const std::vector<Record>& records) {
  const Batch batch(*this, records);
  const Terms terms{
      {{Result::verdict}, {.may_wait = may_wait(), .has_models = true}, records.size()}};
  return call(terms, [&](sounding_call* open) {
    table<sounding_judge>(SOUNDING_JUDGE)
        .judge(self_.value(), open, batch.pointers.data(), records.size());
  });
}

Outcome PluginHost::begin() {
  const auto function = table<sounding_metric>(SOUNDING_METRIC).begin;
  if (function == nullptr) return {};
  return call({{{}, {.has_records = true}}},
              [&](sounding_call* open) { function(self_.value(), open); });
}

Outcome PluginHost::measure(const std::vector<Record>& records) {
  const Batch batch(*this, records);
  return call({{{Result::tally}, {}, records.size()}}, [&](sounding_call* open) {
    table<sounding_metric>(SOUNDING_METRIC)
        .measure(self_.value(), open, batch.pointers.data(), records.size());
  });
}

Outcome PluginHost::conclude() {
  const auto function = table<sounding_metric>(SOUNDING_METRIC).conclude;
  if (function == nullptr) return {};
  Outcome outcome = call({{{Result::json}, {.has_records = true}}},
                         [&](sounding_call* open) { function(self_.value(), open); });
  Findings findings;
  for (Json json : outcome.emitted) {
    if (is_first_release) {
      for (const char* added : {"gist", "key_finding", "alert", "event", "memo"}) json.erase(added);
    }
    as_a_run_does([&] { add_finding(findings, json); });
  }
  return outcome;
}

Outcome PluginHost::report(const Json& run) { return call_reporter(run, true); }

Outcome PluginHost::compare(const Json& comparison) {
  return call_reporter({{"comparison", comparison}}, false);
}

Outcome PluginHost::call_reporter(const Json& document, bool is_of_a_run) {
  const std::string text = dump(document);
  const ServiceOffer offer{
      .may_wait = true, .has_files = true, .has_records = is_of_a_run, .has_evidence = is_of_a_run};
  return call({{{}, offer}}, [&](sounding_call* open) {
    table<sounding_reporter>(SOUNDING_REPORTER).report(self_.value(), open, to_abi(text));
  });
}

Outcome PluginHost::correct(const Record& record, const Json& correction) {
  const auto function = table<sounding_judge>(SOUNDING_JUDGE).correct;
  if (function == nullptr) throw Breach(Message("check.no_correct", "it has no `correct`"));
  const sounding_record raw = as_given(*this, record);
  const std::string text = dump(correction);
  Outcome outcome = call({{{Result::json}}}, [&](sounding_call* open) {
    function(self_.value(), open, &raw, to_abi(text));
  });
  if (!outcome.failure && outcome.emitted.empty()) throw no_result();
  return outcome;
}

Outcome PluginHost::command(const Json& request) {
  const std::string text = dump(request);
  const bool reads_a_list = request.value("client", Json()).is_object();
  const ServiceOffer offer{.may_wait = true,
                           .has_state = true,
                           .has_models = true,
                           .has_records = request.contains("run") || reads_a_list,
                           .has_dialogue = true};
  return call({{{Result::json}, offer}}, [&](sounding_call* open) {
    table<sounding_commands>(SOUNDING_COMMANDS).run(self_.value_or(nullptr), open, to_abi(text));
  });
}

}  // namespace sounding::check
