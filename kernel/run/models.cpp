#include "run/models.hpp"

#include <fmt/core.h>

namespace sounding {

Models::Models(RunContext& context, const Instances& models)
    : loop_(context.loop), settled_(context.loop) {
  for (const auto& instance : models) models_.emplace_back(context, *instance);
}

Loop::Guard Models::ask(std::string_view name, const sounding_question& question,
                        const std::string& output_id, HostCall::Done done) {
  for (Model& model : models_) {
    if (model.lane.name() != name) continue;
    const auto request = std::make_shared<Request>(Request{std::string(from_abi(question.text)),
                                                           std::string(from_abi(question.options)),
                                                           output_id, std::move(done)});
    serve(model, request);
    return Loop::Guard([request] { request->done = {}; });
  }
  throw Failure(Status::internal, fmt::format("'{}' is not in the judge's `models` trait", name));
}

Detached Models::serve(Model& model, std::shared_ptr<Request> request) {
  ++open_requests_;
  Status status = Status::ok;
  std::string text;
  try {
    text = co_await answer(model, *request);
  } catch (...) {
    const Failure failure = current_failure();
    status = failure.status;
    text = failure.what();
  }
  loop_.post([this, request, status, text = std::move(text)] {
    if (request->done) std::exchange(request->done, {})(status, text);
    --open_requests_;
    settled_.notify_all();
  });
}

Task<std::string> Models::answer(Model& model, const Request& request) {
  Reply reply;
  const Query query{.text = request.text, .options = request.options};
  const Meter::Keep only_the_charge;
  const auto try_once = [](Meter& meter, const Query& asked, const std::string& output_id,
                           const Meter::Keep& keep, Reply& result) -> Task<std::optional<Failure>> {
    result = co_await meter.ask(asked, output_id, keep);
    co_return result.failure;
  };
  const Lane::Attempt attempt = [&] {
    return try_once(model.meter, query, request.output_id, only_the_charge, reply);
  };
  const std::optional<Failure> failure = co_await model.lane.run(attempt);
  if (failure) throw Failure(*failure);
  if (reply.record.status != "ok") {
    throw Failure(Status::invalid_input, fmt::format("the model's answer was {}: {}",
                                                     reply.record.status, reply.record.error));
  }
  co_return std::move(reply.record.text);
}

std::vector<Lane*> Models::lanes() {
  std::vector<Lane*> lanes;
  for (Model& model : models_) lanes.push_back(&model.lane);
  return lanes;
}

Task<> Models::drain() {
  while (open_requests_ > 0) co_await settled_.wait();
}

}  // namespace sounding
