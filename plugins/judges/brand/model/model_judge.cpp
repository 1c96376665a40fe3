#include "model_judge.hpp"

#include "prompt.hpp"

#include <sounding/model.hpp>

#include <optional>
#include <utility>

namespace sounding::brand {
namespace {

void check_length(const Record& record) {
  const std::size_t length = count_code_points(record.query) + count_code_points(record.text);
  if (length <= longest_request) return;
  throw Failure(
      Status::invalid_input,
      Message("judge_brand.too_long",
              "the text and its question have {} characters, over the model judge's limit of {}",
              length, longest_request));
}

/// A list that had more room must not have lost what the first one had.
bool is_better(const Verified& repair, const Verified& first) {
  return !repair.is_unfounded && (!first.needs_room || repair.mentions >= first.mentions);
}

}  // namespace

ModelJudge::ModelJudge(std::string model, std::vector<Brand> brands, const Settings& settings,
                       Vocabulary& vocabulary)
    : model_(std::move(model)), verifier_(std::move(brands), settings, vocabulary) {}

Task<RawJson> ModelJudge::judge(Call call, Record record) {
  check_length(record);
  const Request request{
      verifier_.tracker.brands(),
      verifier_.dimensions,
      verifier_.wants_opinions ? verifier_.vocabulary.themes() : std::span<const Theme>(),
      record.query,
      record.text,
      verifier_.tracked_in(record.query, record.text)};
  std::string message = first_message(request);
  std::string key = cache_key(request);
  std::size_t room = room_for_brands(request);
  std::optional<Verified> best;
  for (bool is_repair = false;; is_repair = true) {
    std::string reply;
    Problems problems;
    try {
      reply = co_await ask(call, message, key, room);
      Verified verified = verifier_.verify(record.query, record.text, read_reply(reply), room);
      problems = std::move(verified.worth_asking);
      if (verified.needs_room) room = most_items;
      if (!best || is_better(verified, *best)) best = std::move(verified);
    } catch (const BadReply& bad) {
      if (is_repair && !best) {
        throw Failure(
            Status::invalid_input,
            Message("judge_brand.reply_rejected",
                    "the model's reply was rejected, also after one repair: {}", bad.message));
      }
      problems.emplace_back(bad.what());
    } catch (const Failure& failure) {
      // A repair that was cut off or turned away would fare no better on resume.
      if (!best || failure.status != Status::invalid_input) throw;
    }
    // Failing an unfounded reply would drop mostly answers with no tracked brand, and raise the
    // rates.
    if (best && (is_repair || problems.empty())) co_return std::move(best->verdict);
    message = repair_message(request, reply, problems);
    key += dump({reply, problems});
  }
}

Task<std::string> ModelJudge::ask(Call call, std::string message, std::string key,
                                  std::size_t most_brands) const {
  const Question question{
      .text = message,
      .instructions = instructions(verifier_.wants_opinions),
      .wants_json = true,
      .schema = reply_schema(verifier_.dimensions, most_brands, verifier_.wants_opinions)};
  const ModelTerms terms{.cache_key = key};
  co_return co_await ask_model(call, model_, question, terms);
}

}  // namespace sounding::brand
