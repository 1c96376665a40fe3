#include "model_judge.hpp"

#include "prompt.hpp"

#include <sounding/model.hpp>

#include <fmt/format.h>

#include <utility>

namespace sounding::brand {
namespace {

void check_length(const Record& record) {
  const std::size_t length =
      prose::count_code_points(record.query) + prose::count_code_points(record.text);
  if (length <= longest_request) return;
  throw Failure(Status::invalid_input,
                fmt::format("the text and its question have {} characters, over the model "
                            "judge's limit of {}",
                            length, longest_request));
}

}  // namespace

ModelJudge::ModelJudge(std::string model, std::vector<Brand> brands,
                       std::vector<Dimension> dimensions)
    : model_(std::move(model)), examiner_(std::move(brands), std::move(dimensions)) {}

Task<RawJson> ModelJudge::judge(Call call, Record record) {
  check_length(record);
  const Request request{examiner_.tracker.brands(), examiner_.dimensions, record.query,
                        record.text};
  std::string message = first_message(request);
  for (bool is_repair = false;; is_repair = true) {
    const std::string reply = co_await ask(call, message);
    try {
      co_return examiner_.verdict_for(record.query, record.text, read_reply(reply));
    } catch (const BadReply& bad) {
      if (is_repair) {
        throw Failure(
            Status::invalid_input,
            fmt::format("the model's reply was rejected, also after one repair: {}", bad.what()));
      }
      message = repair_message(request, reply, bad.problems);
    }
  }
}

Task<std::string> ModelJudge::ask(Call call, std::string message) const {
  const Question question{
      .text = message, .instructions = std::string(instructions()), .wants_json = true};
  co_return co_await ask_model(call, model_, question);
}

}  // namespace sounding::brand
