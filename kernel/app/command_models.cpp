#include "app/command_models.hpp"

#include "config/steps.hpp"
#include "scheduling/billed_caller.hpp"

namespace sounding {

namespace {

Step step_of(const Catalog& catalog, const Node& config, const Json& controller,
             const std::string& model) {
  Node entry = Node::scalar(model, {});
  if (model == "controller")
    entry = parse_yaml(dump({{"type", "controller-env"}, {"params", controller}}), "");
  if (const Node* models = config.find("models")) {
    const auto found = std::ranges::find(models->children, model, label_of);
    if (found != models->children.end()) entry = *found;
  }
  return StepResolver(catalog, {}).resolve_one(entry, PluginKind::platform);
}

Instance instance_of(const Catalog& catalog, const Step& step) {
  return {catalog.require(PluginKind::platform, step.type), step,
          Json{{"role", "model"}, {"mode", "quick"}}};
}

}  // namespace

Loop::Guard CommandModels::ask(std::string_view model, const sounding_question& question,
                               HostCall::Done done) {
  return tasks_.start(answer(std::string(model), std::string(from_abi(question.text)),
                             std::string(from_abi(question.options))),
                      std::move(done));
}

void CommandModels::check(const Catalog& catalog, const Node& config, const std::string& model) {
  const Step step = step_of(catalog, config, {}, model);
  instance_of(catalog, step);
}

Task<std::string> CommandModels::answer(std::string model, std::string text, std::string options) {
  const Step step = step_of(catalog_, config_, controller_, model);
  const Instance instance = instance_of(catalog_, step);
  Query query{.text = text, .options = options, .timeout = timeout_of(Json::parse(options), step)};
  while (true) {
    Reply reply;
    co_await sounding::ask(services_, instance, query, reply);
    if (!query.with_backup_key) evidence_.note_call(instance, reply.failure);
    price_charge(charges.emplace_back(Charge{.source = model == "controller" ? model : "command",
                                             .platform = model}),
                 reply, step.price);
    if (reply.record.status == RecordStatus::ok) co_return std::move(reply.record.text);
    const bool may_fall_back =
        reply.failure && reply.failure->status != Status::cancelled && instance.backup;
    if (!may_fall_back || std::exchange(query.with_backup_key, true))
      throw Failure(Status::invalid_input, reply.record.reason());
  }
}

}  // namespace sounding
