#include "app/command.hpp"

#include "app/command_models.hpp"
#include "app/extended_judging.hpp"
#include "app/freshness.hpp"
#include "app/judge_alike.hpp"
#include "app/new_experiment.hpp"
#include "app/records_deletion.hpp"
#include "app/runner.hpp"
#include "app/running_list.hpp"
#include "base/log.hpp"
#include "base/redaction.hpp"
#include "base/text.hpp"
#include "base/translation.hpp"
#include "config/resolve.hpp"
#include "formats/schema.hpp"
#include "host/ask.hpp"
#include "host/services.hpp"
#include "ledger/last_with_kind.hpp"
#include "review/query_service.hpp"
#include "workspace/clients.hpp"
#include "workspace/spending.hpp"

#include <sounding/message_json.hpp>

namespace sounding {
namespace {

/// Long enough for a person's work, or for a command that serves until it is stopped.
constexpr Duration command_timeout = std::chrono::hours(24);

/// A login's is stored, and may then be read in another language.
Message message_in_result(const Json& result, const HostCall& call) {
  if (!result.contains("message")) return {};
  const bool is_known = result["message"] == translate(call.last_translated, *call.reader);
  return redacted(is_known ? call.last_translated : call.restored(read_message(result["message"])));
}

/// A command may read one kind of record, and `latest` then passes over the runs that have none.
std::string run_meant(Workspace& workspace, const std::string& name, const Json& rule) {
  if (name != "latest" || !rule.contains("x-with-kind") || !workspace.has_ledger()) return name;
  const std::optional<Run> run = last_run_with_kind(workspace.ledger(), rule["x-with-kind"]);
  return run ? run->id : name;
}

/// The workspace's client whom the last of the request's `x-client` arguments names, if any.
std::string client_named_in(Workspace& workspace, const Catalog& catalog, const Json& request) {
  const Command* command = catalog.find_command(request.value("command", "")).second;
  if (command == nullptr) return "";
  std::string given;
  for (const auto& [name, rule] : command->arguments["properties"].items()) {
    if (rule.contains("x-client") && !request.value(name, "").empty()) given = request[name];
  }
  if (given.empty()) return "";
  for (const Client& client : clients_of(workspace)) {
    if (bare_wording(client.name) == bare_wording(given)) return client.name;
  }
  return "";
}

/// A model's call is not reserved, so it needs only that something is left.
void require_money(Workspace& workspace, const std::string& client) {
  constexpr double least_cost = 0.01;
  if (client.empty() || can_afford(workspace.ledger(), client, least_cost)) return;
  throw InputError(
      Message("app.no_money_for_model",
              "no model is asked, since the monthly budget of the client '{}' is used up", client));
}

Task<> carry_out(const HostCall::Start& start, HostCall& call, LoopServices& services,
                 CommandModels& models, std::optional<Failure>& failure) {
  failure = co_await call.run(services, command_timeout, start);
  co_await models.drain();
}

Experiment resolve_for(const Commander& commander, const Node& root) {
  return commander.resolve
             ? commander.resolve(root)
             : resolve_experiment(root, commander.catalog, commander.workspace.root());
}

/// A result's `experiment`, in the command's surroundings.
Experiment experiment_of_result(const Commander& commander, const Json& written) {
  Experiment experiment = resolve_for(commander, parse_yaml(dump(written), ""));
  experiment.out = commander.surroundings.out;
  if (experiment.client.empty()) experiment.client = commander.surroundings.client;
  if (experiment.browser.is_null()) experiment.browser = commander.surroundings.browser;
  return experiment;
}

/// Carries out a result's `save`, and gives the file. A front end that allows less names
/// files only from within the workspace.
std::string saved_for(const Commander& commander, const Json& save) {
  const auto check = [&](const Node& root) { return resolve_for(commander, root); };
  const std::filesystem::path file =
      save_new_experiment(commander.workspace, commander.catalog, save, check);
  return (commander.resolve ? commander.workspace.short_name(file) : file).string();
}

/// Carries out a result's `removal` if the user agrees, and puts what came of it in its place.
Json with_removal(const Commander& commander, const std::string& client, Json result) {
  RecordsDeletion deletion(commander.workspace, commander.catalog, client, result["removal"]);
  Json plan = deletion.plan();
  plan["question"] = result["removal"].at("question");
  const bool is_agreed = commander.confirm && commander.confirm(plan);
  is_agreed ? deletion.carry_out() : void(result.erase("text"));
  plan["state"] = is_agreed ? "done" : "needs_confirmation";
  result["removal"] = std::move(plan);
  return result;
}

}  // namespace

Json read_arguments(Node& arguments, const Command& command) {
  Json schema = command.arguments;
  for (const auto& [name, rule] : schema["properties"].items()) {
    if (rule.value("format", "") != "document") continue;
    rule = Json(rule["x-content"]);
    if (const Node* file = arguments.find(name); file != nullptr && file->is_scalar())
      arguments.set(name, load_yaml(file->text));
  }
  arguments.kind = Node::Kind::map;
  arguments.note_pointers();
  return conform(arguments, schema, '`' + command.name + '`');
}

Commander::Commander(Workspace& in_workspace, const Catalog& with_catalog, Node with_config)
    : workspace(in_workspace),
      catalog(with_catalog),
      config(std::move(with_config)),
      surroundings(resolve_surroundings(config)) {}

Json Commander::perform(const std::string& name, Node arguments) {
  const auto [plugin, command] = catalog.find_command(name);
  if (plugin == nullptr)
    throw InputError(Message("app.no_command", "there is no command '{}'", name));
  Json request = read_arguments(arguments, *command);
  request["command"] = name;
  for (const auto& [key, rule] : command->arguments["properties"].items()) {
    if (rule.value("format", "") == "model" && request.contains(key)) {
      CommandModels::check(catalog, config, request[key]);
      require_money(workspace, client_named_in(workspace, catalog, request));
    }
  }
  std::optional<Run> named;
  if (command->takes_a_run() && request.contains("run")) {
    named =
        ended_run(run_meant(workspace, request["run"], command->arguments["properties"]["run"]));
    request["run"] = workspace.whole_report_of(*named);
  }
  Json result;
  try {
    if (RunningList::is_asked_by(*command)) return perform_on_list(*plugin, request);
    result = give(*plugin, nullptr, request, named ? &*named : nullptr).json;
  } catch (const Failure& failure) {
    if (failure.param.empty()) throw;
    throw InputError(arguments.origin_at(failure.param), failure.message);
  }
  if (named && result.contains("rejudge")) {
    result.update(rejudge(*named, result["rejudge"].at("add")));
    return result;
  }
  const auto go_on = [&](const char* member, Json value) {
    request = result.at("then");
    request[member] = std::move(value);
    return give(*plugin, nullptr, request).json;
  };
  if (result.contains("save")) return go_on("experiment_file", saved_for(*this, result["save"]));
  if (!result.contains("experiment")) return result;
  if (result.value("dry_run", false)) {
    const Experiment experiment = experiment_of_result(*this, result["experiment"]);
    return go_on("estimate", Runner(workspace, catalog).dry_run(experiment));
  }

  const RunReport report = run_experiment(result["experiment"]);
  if (result.contains("then")) {
    const Run run = workspace.find_run(report.run_id);
    request = result["then"];
    request["run"] = report;
    result = give(*plugin, nullptr, request, &run).json;
  }
  result.erase("experiment");
  result["run"] = report;
  return result;
}

Json Commander::perform_on_list(const Plugin& plugin, Json request) {
  // The workbench does this in the background.
  const auto catch_up = [&] {
    if (!reader.in_page && workspace.has_ledger() && !workspace.is_read_only())
      refresh_outdated(workspace, catalog);
  };
  catch_up();
  RunningList list(workspace, catalog, plugin, request.value("client", Json()));
  request["client"] = list.description();
  // Each try that is lost is another's that was kept, so the plugin decides again on what is new.
  for (int tries = 0; tries < 20; ++tries) {
    Json result = give(plugin, nullptr, request, nullptr, list.query()).json;
    if (result.contains("removal")) return with_removal(*this, list.client(), std::move(result));
    if (!result.contains("remark")) return result;
    if (!list.keep(result["remark"])) continue;
    result.erase("remark");
    catch_up();
    return result;
  }
  throw Error(Message("app.remark_not_kept", "others kept changing it, so nothing was saved"));
}

Commander::Result Commander::give(const Plugin& plugin, const Instance* instance,
                                  const Json& request, const Run* run,
                                  const HostCall::Query& query) {
  const auto* table = static_cast<const sounding_commands*>(plugin.entry->table(SOUNDING_COMMANDS));
  if (table == nullptr || table->run == nullptr)
    throw InputError(Message("app.takes_no_commands", "{} takes no commands", plugin.id()));
  Services owned(loop_, workspace.root(), surroundings.browser);
  services_ = &owned.offered();
  if (on_window) services_->browsers.show_windows_to(on_window);
  const Loop::Guard forget([this] { services_ = nullptr; });
  CommandModels models(catalog, config, surroundings.controller, *services_,
                       workspace.shared_state());
  std::optional<Verdicts> verdicts;
  Reading reading;

  Json result;
  const Callee unbound{plugin.name,    {},
                       plugin.id(),    &workspace.shared_state(),
                       plugin.presets, plugin.blamed_as(plugin.name),
                       plugin.entry};
  auto call = std::make_unique<HostCall>(instance != nullptr ? instance->callee : unbound);
  call->reader = &reader;
  call->on_json = [&](std::string_view json) { result = Json::parse(redact_content(json)); };
  call->ask_model = std::bind_front(&CommandModels::ask, &models);
  call->hear = std::bind_front(&Commander::hear, this);
  call->say = [&](std::string_view json) {
    if (on_said) on_said(Json::parse(redact_content(json)));
  };
  if (instance == nullptr) {
    call->keep_evidence = [&](std::string bytes, const char* extension) {
      const Artifact evidence{evidence_name(bytes, extension), std::move(bytes)};
      workspace.shared_state().write([&](Ledger& ledger) { ledger.put_artifact(0, evidence); });
      return evidence.name;
    };
  }
  call->query = query;
  if (run != nullptr) {
    verdicts.emplace(workspace, catalog, *run, workspace.experiment_of(*run).judges);
    call->query = query_of(workspace.ledger(), *verdicts, reading);
  }
  Json asked = request;
  if (surroundings.browser.contains("headless"))
    asked.emplace("headless", Json(surroundings.browser["headless"]));
  const std::string text = dump(asked);
  const HostCall::Start start = [&](sounding_call* raw) {
    table->run(instance != nullptr ? instance->self : nullptr, raw, to_abi(text));
  };
  std::optional<Failure> failure;
  loop_.run(carry_out(start, *call, *services_, models, failure));
  const bool met_bad_input = call->met_bad_input;
  Message message = message_in_result(result, *call);
  call.reset();

  if (!models.charges.empty()) {
    std::string id =
        request.value("command", "") + (instance != nullptr ? '-' + instance->step.id : "");
    std::ranges::replace(id, ' ', '-');
    const Experiment account{.id = id,
                             .client = client_named_in(workspace, catalog, request),
                             .out = surroundings.out,
                             .controller = surroundings.controller};
    const RunReport report = Runner(workspace, catalog).start(account, models.charges);
    log::info(Message("app.model_costs", "The model's costs are in {}/costs.json", report.run_dir));
  }
  if (failure && failure->status == Status::invalid_input && met_bad_input)
    throw InputError(failure->message);
  // A command that serves until it is stopped then gives its result.
  if (failure && (failure->status != Status::cancelled || result.is_null()))
    throw Failure(*failure);
  return {result.is_null() ? Json::object() : std::move(result), std::move(message)};
}

RunReport Commander::run_experiment(const Json& written) {
  const Experiment experiment = experiment_of_result(*this, written);
  return with_runner([&](Runner& runner) { return runner.start(experiment); });
}

Run Commander::ended_run(const std::string& name) {
  Run run = workspace.find_run(name);
  if (has_ended(run)) return run;
  if (run.state == RunState::running)
    throw InputError(Message("app.still_running", "{} is still running", run.id));
  throw InputError(interruption_of(run));
}

/// The members that join the command's result.
Json Commander::rejudge(const Run& run, const Json& additions) {
  if (!additions.is_object() || additions.empty())
    throw InputError(
        Message("app.nothing_to_add", "a command's `rejudge` needs something to `add`, by judge"));
  ExtendedJudging judging = extend_judging(workspace, catalog, run, additions);
  Json outcome = {{"state", judging.analysis ? "done" : "already_done"}};
  RunReport report;
  if (auto& analysis = judging.analysis) {
    analysis->out =
        surroundings.out == Experiment().out ? folder_beside(workspace, run) : surroundings.out;
    if (!experiment_file.file.empty()) analysis->file = experiment_file.file.string();
    Json plan = Runner(workspace, catalog).dry_rejudge(run, *analysis);
    plan.erase("config");
    if (plan["calls"] != 0 && !(confirm && confirm(plan)))
      return {{"rejudge", {{"state", "needs_confirmation"}, {"estimate", plan}}}};
    report = with_runner([&](Runner& runner) { return runner.rejudge(run.id, *analysis); });
  } else {
    report = workspace.whole_report_of(judging.base);
  }
  outcome["experiment_file"] =
      add_to_experiment_file(workspace, catalog, judging.base, additions, experiment_file);
  return {{"rejudge", outcome}, {"run", report}};
}

RunReport Commander::with_runner(const std::function<RunReport(Runner&)>& work) {
  Runner runner(workspace, catalog);
  runner.observer = observer;
  runner.on_start = on_start;
  const auto set_runner = [this](Runner* running) {
    const std::lock_guard lock(mutex_);
    runner_ = running;
    if (running != nullptr && stopped_) running->request_stop({});
  };
  set_runner(&runner);
  const Loop::Guard forget([&] { set_runner(nullptr); });
  return work(runner);
}

void Commander::tell(std::string line) {
  loop_.post([this, line = std::move(line)] {
    lines_.push_back(line);
    pass_on_input();
  });
}

void Commander::end_input() {
  loop_.post([this] {
    input_has_ended_ = true;
    pass_on_input();
  });
}

void Commander::act_in_window(Json gestures) {
  loop_.post([this, gestures = std::move(gestures)] {
    if (services_ != nullptr) services_->browsers.make(gestures);
  });
}

void Commander::request_stop(Duration grace) {
  const std::lock_guard lock(mutex_);
  stopped_ = true;
  if (runner_ != nullptr) runner_->request_stop(grace);
  loop_.post([this] {
    if (services_ != nullptr)
      services_->cancel_all({Status::cancelled, Message("app.stopped", "stopped")});
  });
}

Loop::Guard Commander::hear(Duration timeout, HostCall::Done done) {
  if (on_listening) on_listening();
  listener_ = std::move(done);
  if (!lines_.empty() || input_has_ended_) {
    listening_ = loop_.after({}, [this] { pass_on_input(); });
  } else {
    listening_ = loop_.after(timeout, [this] {
      std::exchange(listener_, {})(Status::timeout,
                                   Message("app.nothing_said", "nothing was said"));
    });
  }
  return Loop::Guard([this] {
    listener_ = {};
    listening_ = {};
  });
}

void Commander::pass_on_input() {
  if (!listener_) return;
  if (lines_.empty())
    return std::exchange(listener_, {})(Status::blocked,
                                        Message("app.input_ended", "the input has ended"));
  const std::string line = std::move(lines_.front());
  lines_.pop_front();
  std::exchange(listener_, {})(Status::ok, line);
}

}  // namespace sounding
