// A plugin of the kind KIND, on the bare ABI. A text that has one of these words makes it do that:
// "throw", "segv", "abort", "recurse", "exit" or "hang". "crowd" crashes it only beside other work.
// As a metric or a reporter, it takes the word from FRAGILE_ENDING.
#include <sounding/abi.h>
#include <sounding/abi/clock.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <thread>

#ifndef KIND
#define KIND "judge"
#endif

namespace {

std::atomic<std::size_t> in_hand = 0;

std::string_view text_of(sounding_view view) { return {view.data, view.size}; }

int recurse(volatile int depth) { return depth < 0 ? 0 : recurse(depth + 1) + depth; }

void obey(std::string_view text) {
  const auto says = [text](const char* word) { return text.find(word) != std::string_view::npos; };
  if (says("throw")) throw std::runtime_error("thrown on purpose");
  if (says("segv") || (says("crowd") && in_hand > 1)) std::raise(SIGSEGV);
  if (says("abort")) std::abort();
  if (says("recurse")) recurse(0);
  if (says("exit")) std::exit(0);
  if (says("hang")) std::this_thread::sleep_for(std::chrono::hours(1));
}

void obey_environment(const char* variable) {
  if (const char* word = std::getenv(variable)) obey(word);
}

struct Asking {
  sounding_call* call;
  sounding_view text;
};

void answer(void* context, sounding_status status, sounding_view /*text*/) {
  const Asking asking = *static_cast<Asking*>(context);
  delete static_cast<Asking*>(context);
  obey(text_of(asking.text));
  --in_hand;
  const sounding_record record{.size = sizeof record, .text = asking.text};
  asking.call->emit_record(asking.call, &record);
  asking.call->finish(asking.call, status, {});
}

void ask(void* /*self*/, sounding_call* call, const sounding_question* question) {
  ++in_hand;
  static_cast<const sounding_clock*>(call->service(call, SOUNDING_CLOCK))
      ->sleep(call, 20, answer, new Asking{call, question->text});
}

void collect(void* /*self*/, sounding_call* call, const sounding_record* /*parent*/) {
  const sounding_record record{.size = sizeof record, .text = sounding_view_of("first")};
  call->emit_record(call, &record);
  obey_environment("FRAGILE_ENDING");
  call->finish(call, SOUNDING_OK, {});
}

void judge(void* /*self*/, sounding_call* call, const sounding_record* const* records,
           std::size_t count) {
  in_hand = count;
  for (std::size_t index = 0; index < count; ++index) {
    obey(text_of(records[index]->text));
    call->emit_verdict(call, index, SOUNDING_OK, sounding_view_of(R"({"label": "correct"})"));
  }
  call->finish(call, SOUNDING_OK, {});
}

constexpr auto end_call = [](void* /*self*/, sounding_call* call, auto...) {
  obey_environment("FRAGILE_ENDING");
  call->finish(call, SOUNDING_OK, {});
};

void* create(sounding_call* call, sounding_view /*params*/, sounding_view /*context*/) {
  obey_environment("FRAGILE_CREATE");
  call->emit(call, sounding_view_of(std::getenv("FRAGILE_FAMILIES") != nullptr
                                        ? R"({"families": true})"
                                        : R"({"blocking": true, "figures": [{"id": "none"}]})"));
  call->finish(call, SOUNDING_OK, {});
  return nullptr;
}

const void* table(const char* id) {
  static const sounding_platform platform{sizeof platform, ask};
  static const sounding_source source{sizeof source, collect};
  static const sounding_judge judging{sizeof judging, judge, nullptr};
  static const sounding_metric metric{sizeof metric, nullptr, end_call, nullptr};
  static const sounding_reporter reporter{sizeof reporter, end_call};
  const std::string_view wanted = id;
  if (wanted == SOUNDING_PLATFORM) return &platform;
  if (wanted == SOUNDING_SOURCE) return &source;
  if (wanted == SOUNDING_JUDGE) return &judging;
  if (wanted == SOUNDING_METRIC) return &metric;
  return wanted == SOUNDING_REPORTER ? &reporter : nullptr;
}

}  // namespace

const sounding_plugin* sounding_plugin_entry() {
  obey_environment("FRAGILE_LOAD");
  static const sounding_plugin plugin{sizeof plugin,
                                      SOUNDING_ABI_VERSION,
                                      R"({"name": "fragile", "version": "1", "kind": ")" KIND
                                      R"("})",
                                      create,
                                      nullptr,
                                      table};
  return &plugin;
}
