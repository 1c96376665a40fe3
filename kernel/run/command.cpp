#include "run/command.hpp"

#include "base/log.hpp"
#include "config/steps.hpp"
#include "run/meter.hpp"
#include "run/runner.hpp"
#include "run/services.hpp"

namespace sounding {
namespace {

constexpr Duration command_timeout = std::chrono::minutes(30);

/// The model that a command may ask. It is created, and its key needed, only when it is asked.
class Controller {
 public:
  Controller(const Json& settings, const Catalog& catalog, LoopServices& services)
      : settings_(settings), catalog_(catalog), services_(services) {}

  Loop::Guard ask(const sounding_question& question, HostCall::Done done) {
    if (!instance_) create();
    const auto receiver = std::make_shared<HostCall::Done>(std::move(done));
    answer(std::string(from_abi(question.text)), std::string(from_abi(question.options)), receiver);
    return Loop::Guard([receiver] { *receiver = {}; });
  }

  std::vector<Charge> charges;

 private:
  void create() {
    step_ =
        StepResolver(catalog_, {})
            .resolve_one(parse_yaml(dump({{"type", "controller-env"}, {"params", settings_}}), ""),
                         "platform");
    instance_.emplace(catalog_.require("platform", step_.type), step_,
                      Json{{"role", "model"}, {"mode", "quick"}});
  }

  Detached answer(std::string text, std::string options, std::shared_ptr<HostCall::Done> done) {
    const Query query{text, options};
    const Reply reply = co_await sounding::ask(services_, *instance_, query);
    price_charge(charges.emplace_back(Charge{.source = "controller", .platform = "controller"}),
                 reply, step_.price);
    const bool is_whole = reply.record.status == "ok";
    if (*done)
      std::exchange(*done, {})(is_whole ? Status::ok : Status::invalid_input,
                               is_whole ? reply.record.text : reply.record.error);
  }

  const Json& settings_;
  const Catalog& catalog_;
  LoopServices& services_;
  Step step_;
  std::optional<Instance> instance_;
};

const sounding_commands* commands_of(const Plugin& plugin) {
  return static_cast<const sounding_commands*>(plugin.entry->table(SOUNDING_COMMANDS));
}

Task<> carry_out(const Instance& platform, const std::string& request, HostCall& call,
                 LoopServices& services, std::optional<Failure>& failure) {
  const HostCall::Start start = [&](sounding_call* raw) {
    commands_of(platform.plugin)->run(platform.self, raw, to_abi(request));
  };
  failure = co_await call.run(services, command_timeout, start);
}

}  // namespace

bool takes_commands(const Plugin& plugin) { return commands_of(plugin) != nullptr; }

Json give_command(const Instance& platform, Json request, const Experiment& experiment,
                  Workspace& workspace, const Catalog& catalog) {
  Loop loop;
  Services services(loop, workspace.root(), experiment.browser);
  Controller controller(experiment.controller, catalog, services.offered());
  request["controller"] = !experiment.controller.is_null();

  Json result = Json::object();
  std::optional<Failure> failure;
  HostCall call(platform.callee);
  call.on_json = [&](std::string_view json) { result = Json::parse(json); };
  call.ask_model = [&](std::string_view, const sounding_question& question, HostCall::Done done) {
    return controller.ask(question, std::move(done));
  };
  const std::string text = dump(request);
  loop.run(carry_out(platform, text, call, services.offered(), failure));

  if (!controller.charges.empty()) {
    Experiment account{.id = request.value("command", "") + '-' + platform.step.id,
                       .out = experiment.out,
                       .controller = experiment.controller};
    const Json report = Runner(workspace, catalog).start(account, controller.charges);
    log::info("The controller's costs are in {}/costs.json", report.value("run_dir", ""));
  }
  if (failure) throw Failure(*failure);
  return result;
}

}  // namespace sounding
