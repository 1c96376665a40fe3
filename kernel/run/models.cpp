#include "run/models.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sounding {

Models::Models(RunContext& context, const Instances& models)
    : loop_(context.loop), settled_(context.loop) {
  for (const auto& instance : models) models_.emplace_back(context, *instance);
}

Loop::Guard Models::ask(std::string_view model, const sounding_question& question,
                        const std::string& output_id, HostCall::Done done) {
  for (Model& each : models_) {
    if (each.lane.name() != model) continue;
    const auto request = std::make_shared<Request>(Request{std::string(from_abi(question.text)),
                                                           std::string(from_abi(question.options)),
                                                           output_id, std::move(done)});
    serve(each, request);
    return Loop::Guard([request] { request->done = {}; });
  }
  throw Failure(Status::internal, fmt::format("'{}' is not in the judge's `models` trait", model));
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
  const Meter::Order order{{request.text, request.options}, request.output_id};
  Reply reply = co_await model.meter.ask(order);
  if (reply.failure) throw Failure(*reply.failure);
  if (reply.record.status != "ok") {
    throw Failure(Status::invalid_input, fmt::format("the model's answer was {}: {}",
                                                     reply.record.status, reply.record.error));
  }
  co_return std::move(reply.record.text);
}

double Models::worst_cost(const std::vector<std::string>& names) const {
  double cost = 0;
  for (const Model& model : models_) {
    if (std::ranges::count(names, model.lane.name()) > 0)
      cost += model.meter.worst_cost(judge_question_bytes);
  }
  return cost;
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
