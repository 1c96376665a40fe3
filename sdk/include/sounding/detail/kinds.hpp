// The table of each kind, made from a class's members.
#pragma once

#include <sounding/about.hpp>
#include <sounding/answer.hpp>
#include <sounding/detail/calling.hpp>
#include <sounding/json_writer.hpp>

#include <span>
#include <string>
#include <vector>

namespace sounding {

// A reporter that takes these includes their headers itself.
struct Comparison;
struct Report;

}  // namespace sounding

namespace sounding::detail {

template <class T>
concept Platform = requires { &T::ask; };
template <class T>
concept SourceKind = requires { &T::collect; };
template <class T>
concept BlockingJudge = requires(T plugin, const Record& record) { plugin.judge(record); };
template <class T>
concept WaitingJudge =
    requires(T plugin, Call call, const Record& record) { plugin.judge(call, record); };
template <class T>
concept FamilyJudge = requires { &T::judge_family; };
template <class T>
concept Judge = BlockingJudge<T> || WaitingJudge<T> || FamilyJudge<T>;
template <class T>
concept Follower =
    requires(T plugin, Call call, const Record* parent) { plugin.collect(call, parent); };
template <class T>
concept Metric = requires { &T::measure; };
template <class T>
concept Reporter = requires { &T::report; };
template <class T>
concept Comparer = requires(T plugin, Call call, const Comparison& comparison) {
  plugin.compare(call, comparison);
};

template <class T>
concept Blocking = BlockingJudge<T> || requires(T plugin, Call call) {
  { plugin.collect(call) } -> std::same_as<void>;
};

using Records = std::span<const sounding_record* const>;

inline std::string text_of(RawJson json) { return std::move(json.text); }
inline std::string text_of(const Json& json) { return dump(json); }

template <class T>
struct Kind;

template <Platform T>
struct Kind<T> {
  static constexpr PluginKind kind = PluginKind::platform;
  static constexpr std::string_view id = SOUNDING_PLATFORM;

  static void ask(void* self, sounding_call* call, const sounding_question* question) {
    run(call, [=] { return answer(object_of<T>(self), Call(call), *question); });
  }

  static Task<> answer(T& platform, Call call, const sounding_question& asked) {
    const Question question = read_question(asked);
    const Answer answer = co_await platform.ask(call, question);
    const RawJson details = details_of(answer);
    const RecordStatus status = answer.ending == Answer::Ending::refused ? RecordStatus::refused
                                : answer.ending == Answer::Ending::truncated
                                    ? RecordStatus::truncated
                                    : RecordStatus::ok;
    const std::string coded = coded_text(answer.reason);
    const sounding_record record = to_abi(Record{.status = name_of(status),
                                                 .error = answer.reason.text(),
                                                 .text = answer.text,
                                                 .details = details.text,
                                                 .coded_error = coded});
    call.abi()->emit_record(call.abi(), &record);
    if (answer.failure) throw Failure(*answer.failure);
  }

  static Question read_question(const sounding_question& asked) {
    const Json options = Json::parse(from_abi(asked.options));
    return {.text = from_abi(asked.text),
            .deep = options.value("mode", "") == "deep",
            .instructions = options.value("instructions", ""),
            .wants_json = options.value("json", false),
            .schema = options.contains("schema") ? dump(options["schema"]) : ""};
  }

  static constexpr sounding_platform table{sizeof(sounding_platform), ask};
};

template <SourceKind T>
struct Kind<T> {
  static constexpr PluginKind kind = PluginKind::source;
  static constexpr std::string_view id = SOUNDING_SOURCE;

  static void collect(void* self, sounding_call* call,
                      [[maybe_unused]] const sounding_record* parent) {
    if constexpr (Follower<T>) {
      run(call, [=] { return follow(object_of<T>(self), Call(call), parent); });
    } else {
      run(call, [=] { return object_of<T>(self).collect(Call(call)); });
    }
  }

  static Task<> follow(T& source, Call call, const sounding_record* parent) {
    const Record record = parent != nullptr ? from_abi(*parent) : Record();
    const Record* chosen = parent != nullptr ? &record : nullptr;
    co_await source.collect(call, chosen);
  }

  static constexpr sounding_source table{sizeof(sounding_source), collect};
};

template <Judge T>
struct Kind<T> {
  static constexpr PluginKind kind = PluginKind::judge;
  static constexpr std::string_view id = SOUNDING_JUDGE;

  static void judge(void* self, sounding_call* call, const sounding_record* const* records,
                    std::size_t count) {
    if constexpr (FamilyJudge<T>) {
      run(call, [=] { return judge_together(object_of<T>(self), Call(call), {records, count}); });
    } else {
      run(call, [=] { return judge_each(Self<T>::of(self), Call(call), {records, count}); });
    }
  }

  static Task<> judge_together(T& plugin, Call call, Records records) {
    std::vector<Record> family;
    for (const sounding_record* record : records) family.push_back(from_abi(*record));
    const std::vector<Ruling> rulings = co_await plugin.judge_family(call, family);
    for (std::size_t index = 0; index < rulings.size(); ++index) {
      const auto* failure = std::get_if<Failure>(&rulings[index]);
      const Status status = failure != nullptr ? failure->status : Status::ok;
      const std::string json =
          failure != nullptr ? write_failure(*failure) : dump(std::get<Json>(rulings[index]));
      call.check(call.abi()->emit_verdict(call.abi(), index, static_cast<sounding_status>(status),
                                          to_abi(json)));
    }
  }

  static void correct([[maybe_unused]] void* self, sounding_call* call,
                      [[maybe_unused]] const sounding_record* record,
                      [[maybe_unused]] sounding_view correction) {
    run(call, [&] {
      if constexpr (requires { &T::correct; }) {
        Call(call).emit_json(
            object_of<T>(self).correct(from_abi(*record), Json::parse(from_abi(correction))));
      }
    });
  }

  static Task<> judge_each(Self<T>& instance, Call call, Records records) {
    for (std::size_t index = 0; index < records.size(); ++index) {
      const Record record = from_abi(*records[index]);
      sounding_status status = SOUNDING_OK;
      std::string json;
      try {
        if constexpr (BlockingJudge<T>) {
          if (instance.blocking) json = text_of(instance.object->judge(record));
        }
        if constexpr (WaitingJudge<T>) {
          if (!instance.blocking) json = text_of(co_await instance.object->judge(call, record));
        }
      } catch (...) {
        const Failure failure = current_failure();
        status = static_cast<sounding_status>(failure.status);
        json = write_failure(failure);
      }
      call.check(call.abi()->emit_verdict(call.abi(), index, status, to_abi(json)));
    }
    co_return;
  }

  static constexpr bool corrects = requires { &T::correct; };
  static constexpr sounding_judge table{sizeof(sounding_judge), judge,
                                        corrects ? correct : nullptr};
};

template <Metric T>
struct Kind<T> {
  static constexpr PluginKind kind = PluginKind::metric;
  static constexpr std::string_view id = SOUNDING_METRIC;

  static void begin([[maybe_unused]] void* self, sounding_call* call) {
    run(call, [&] {
      if constexpr (requires { &T::begin; }) object_of<T>(self).begin(Call(call));
    });
  }

  static void measure(void* self, sounding_call* call, const sounding_record* const* records,
                      std::size_t count) {
    run(call, [=] {
      for (std::size_t index = 0; index < count; ++index) {
        Tally tally(Self<T>::of(self).figures, Self<T>::of(self).wants_facets);
        object_of<T>(self).measure(from_abi(*records[index]), tally);
        if (!tally.counted() && !tally.has_facets()) continue;
        const sounding_tally raw = tally.abi();
        Call(call).check(call->emit_tally(call, index, &raw));
      }
    });
  }

  static void conclude([[maybe_unused]] void* self, sounding_call* call) {
    run(call, [&] {
      Findings findings;
      if constexpr (requires(T metric, Call open) { metric.conclude(open); }) {
        findings = object_of<T>(self).conclude(Call(call));
      } else if constexpr (requires { &T::conclude; }) {
        findings = object_of<T>(self).conclude();
      }
      for (const Table& table : findings.tables) Call(call).emit_json({{"table", table}});
      for (const Phrase& notice : findings.notices) Call(call).emit_json({{"notice", notice}});
      emit_additions(Call(call), findings);
    });
  }

  /// Those that release 1.0 does not know. The figures are right without them.
  static void emit_additions(Call call, const Findings& findings) {
    const auto emit = [call](const std::string& name, const Json& value) {
      if (call.is_on_first_release()) return call.warn(too_new("Findings::" + name).message);
      call.emit_json({{name, value}});
    };
    if (!findings.gist.en.empty()) emit("gist", findings.gist);
    for (const Phrase& finding : findings.key_findings) emit("key_finding", finding);
    for (const Alert& alert : findings.alerts) emit("alert", alert);
    for (const Event& event : findings.events) emit("event", event);
    if (!findings.memo.is_null()) emit("memo", findings.memo);
  }

  static constexpr sounding_metric table{sizeof(sounding_metric), begin, measure, conclude};
};

template <Reporter T>
struct Kind<T> {
  static constexpr PluginKind kind = PluginKind::reporter;
  static constexpr std::string_view id = SOUNDING_REPORTER;

  static void report(void* self, sounding_call* call, sounding_view document) {
    run(call, [=] { return write_report(object_of<T>(self), Call(call), from_abi(document)); });
  }

  static Task<> write_report(T& reporter, Call call, std::string_view text) {
    Json json = Json::parse(text);
    if constexpr (Comparer<T>) {
      if (json.contains("comparison")) {
        return hand_over<Comparison>(
            std::move(json["comparison"]),
            [&reporter, call](const auto& sides) { return reporter.compare(call, sides); });
      }
    }
    constexpr bool takes_json = requires { reporter.report(call, json); };
    return hand_over<std::conditional_t<takes_json, Json, Report>>(
        std::move(json), [&reporter, call](const auto& run) { return reporter.report(call, run); });
  }

  template <class Document, class Write>
  static Task<> hand_over(Json json, Write write) {
    const auto document = read_as<Document>(std::move(json));
    if constexpr (std::is_void_v<decltype(write(document))>) {
      write(document);
    } else {
      co_await write(document);
    }
    co_return;
  }

  static constexpr sounding_reporter table{sizeof(sounding_reporter), report};
};

}  // namespace sounding::detail
