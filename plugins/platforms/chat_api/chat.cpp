// The Chat Completions protocol, with the additions that services have made to it.
#include "protocol.hpp"
#include "sources.hpp"
#include "text.hpp"
#include "value.hpp"

#include <algorithm>
#include <array>

namespace sounding::chat_api {
namespace {

enum class Finish : std::uint8_t { complete, truncated, refused, broken, unknown };

Finish finish_of(std::string_view reason) {
  using Entry = std::pair<std::string_view, Finish>;
  static constexpr auto reasons = std::to_array<Entry>({
      {"stop", Finish::complete},
      {"normal", Finish::complete},
      {"eos", Finish::complete},
      {"eos_token", Finish::complete},
      {"end_turn", Finish::complete},
      {"stop_sequence", Finish::complete},
      {"length", Finish::truncated},
      {"max_tokens", Finish::truncated},
      {"model_length", Finish::truncated},
      {"model_context_window_exceeded", Finish::truncated},
      {"content_filter", Finish::refused},
      {"sensitive", Finish::refused},
      {"refusal", Finish::refused},
      {"error", Finish::broken},
      {"abort", Finish::broken},
      {"network_error", Finish::broken},
      {"insufficient_system_resource", Finish::broken},
  });
  const auto* found = std::ranges::find(reasons, ascii_lower(reason), &Entry::first);
  return found == reasons.end() ? Finish::unknown : found->second;
}

std::optional<std::int64_t> count_in(Value value) {
  const auto count = value.integer();
  return count >= 0 ? count : std::nullopt;
}

/// A server with no reasoning parser leaves the thinking at the start of the text. Where the chat
/// template opened the block, only its closing line is there.
void split_off_thinking(Answer& answer) {
  constexpr std::string_view open = "<think>";
  constexpr std::string_view close = "</think>";
  std::string_view text = answer.text;
  if (trimmed(text).starts_with(open)) {
    text.remove_prefix(text.find(open) + open.size());
  } else {
    const std::size_t closing_line = text.find("\n</think>");
    if (closing_line == std::string_view::npos || text.find(open) < closing_line) return;
  }
  const std::size_t end = std::min(text.find(close), text.size());
  answer.thinking += trimmed(text.substr(0, end));
  answer.text = std::string(trimmed(text.substr(std::min(end + close.size(), text.size()))));
}

class ChatReader final : public Reader {
 public:
  void read_event(std::string_view /*type*/, Value event) override { read(event, "delta"); }
  void read_body(Value body) override { read(body, "message"); }

  bool ended() const override { return !answer_.finish_reason.empty(); }

  Answer take_answer() override {
    split_off_thinking(answer_);
    answer_.sources = sources_.take(answer_.text);
    if (!answer_.sources.empty()) answer_.searched = true;
    if (ended()) settle_ending();
    return std::move(answer_);
  }

 private:
  // One pass over the members, because this runs for every few characters of a stream.
  void read(Value document, std::string_view text_member) {
    document.each_member([&](std::string_view name, Value value) {
      if (name == "choices") {
        value.each_item([&](Value choice) { read_choice(choice, text_member); });
      } else if (name == "model") {
        if (answer_.model.empty()) answer_.model = value.text();
      } else if (name == "usage") {
        has_overall_usage_ |= read_usage(value);
      } else if (name == "search_results" || name == "citations" || name == "references" ||
                 name == "web_search") {
        read_numbered_pages(value);
      } else if (name == "search_info") {
        read_numbered_pages(value["search_results"]);
      }
    });
  }

  void read_choice(Value choice, std::string_view text_member) {
    if (choice["index"].integer().value_or(0) != 0) return;
    // Only one is read: a chunk's `message` repeats the text so far, and a body's `delta` is empty.
    read_message(choice[text_member]);
    read_finish_reason(choice["finish_reason"].text());
    if (const Value usage = choice["usage"]; usage && !has_overall_usage_) read_usage(usage);
  }

  void read_message(Value message) {
    std::string_view thinking;
    message.each_member([&](std::string_view name, Value value) {
      if (name == "content") {
        answer_.text += value.text();
        value.each_item([this](Value part) {
          if (part["type"].text() == "text") answer_.text += part["text"].text();
        });
      } else if (name == "reasoning_content" || name == "reasoning") {
        if (thinking.empty()) thinking = value.text();  // Some send the same text under both.
      } else if (name == "refusal") {
        refusal_ += value.text();
      } else if (name == "annotations") {
        value.each_item([this](Value note) {
          const Value page = note["url_citation"].or_else(note);
          sources_.add_cited(page["url"].text(), page["title"].text());
        });
      } else if (name == "search_results") {
        read_numbered_pages(value);
      } else if (name == "server_tool_calls") {
        value.each_item([this](Value step) { read_search_step(step); });
      }
    });
    answer_.thinking += thinking;
  }

  void read_finish_reason(std::string_view reason) {
    if (reason.empty() || reason == "null") return;
    // A closing "stop" does not undo an earlier cut.
    if (!ended() || finish_of(reason) != Finish::complete) answer_.finish_reason = reason;
  }

  /// Reports are running totals, so the last one replaces the others.
  bool read_usage(Value report) {
    const Value searches = report["server_tool_use"]["tool_search"]
                               .or_else(report["tool_usage"]["web_search"])
                               .or_else(report["tool_usage"]["web_search_call"]);
    if (const auto count = count_in(searches)) {
      answer_.searched = *count > 0 || answer_.searched.value_or(false);
    }
    const Usage usage{
        .input = count_in(report["prompt_tokens"]),
        .output = count_in(report["completion_tokens"]),
        .reasoning = count_in(report["completion_tokens_details"]["reasoning_tokens"]),
        .cached = count_in(report["prompt_tokens_details"]["cached_tokens"]
                               .or_else(report["prompt_cache_hit_tokens"])
                               .or_else(report["cached_tokens"])),
        .total = count_in(report["total_tokens"])};
    if (!usage.input && !usage.output && !usage.total) return false;
    answer_.usage = usage;
    return true;
  }

  /// A list that markers in the text point into, by each page's own number or else by its place.
  void read_numbered_pages(Value list) {
    std::int64_t place = 0;
    list.each_item([&](Value page) {
      ++place;
      answer_.searched = true;
      const auto labels = marker_numbers(page["refer"].text());
      sources_.add_retrieved(page["url"].or_else(page["link"]).or_else(page).text(),
                             page["title"].or_else(page["name"]).text(),
                             page["index"].integer().value_or(labels.empty() ? place : labels[0]));
    });
  }

  void read_search_step(Value step) {
    const auto add = [this](Value page) {
      sources_.add_retrieved(page["url"].text(), page["title"].text());
    };
    step["calls"].each_item([&](Value call) {
      call["sources"].each_item(add);
      add(call["page"]);
    });
  }

  void settle_ending() {
    if (!is_blank(refusal_)) {
      answer_.ending = Answer::Ending::refused;
      answer_.reason = "The model refused: " + excerpt(refusal_);
      return;
    }
    const auto say = [this](const char* what) {
      return what + (" (finish reason " + excerpt(answer_.finish_reason) + ")");
    };
    switch (finish_of(answer_.finish_reason)) {
      case Finish::complete: break;
      case Finish::truncated:
        answer_.ending = Answer::Ending::truncated;
        answer_.reason = say("The answer was cut off at the token limit");
        break;
      case Finish::refused:
        answer_.ending = Answer::Ending::refused;
        answer_.reason = say("The service withheld the answer");
        break;
      case Finish::broken:
        answer_.failure.emplace(Status::transient, say("The service broke off the answer"));
        break;
      case Finish::unknown:  // Asking again would be billed, and end the same way.
        answer_.failure.emplace(Status::invalid_input, say("The reply is not a final answer"));
        break;
    }
  }

  Answer answer_;
  SourceList sources_;
  std::string refusal_;
  bool has_overall_usage_ = false;
};

class Chat final : public Protocol {
 public:
  std::string path(const Prompt& /*prompt*/) const override { return "/chat/completions"; }

  RawJson body(const Prompt& prompt) const override {
    JsonWriter json;
    const auto message = [&json](const char* role, std::string_view content) {
      json.begin_object().member("role", role).member("content", content).end_object();
    };
    json.begin_object().member("model", prompt.model).key("messages").begin_array();
    if (!prompt.system.empty()) message("system", prompt.system);
    message("user", prompt.question);
    json.end_array().member("stream", prompt.stream);
    if (prompt.stream) {
      json.key("stream_options").begin_object().member("include_usage", true).end_object();
    }
    if (prompt.max_output_tokens) json.member("max_tokens", prompt.max_output_tokens);
    return json.end_object().take();
  }

  Header key_header(std::string_view key) const override {
    return {"Authorization", "Bearer " + std::string(key)};
  }

  std::unique_ptr<Reader> reader() const override { return std::make_unique<ChatReader>(); }
};

}  // namespace

const Protocol& chat_protocol() {
  static const Chat chat;
  return chat;
}

}  // namespace sounding::chat_api
