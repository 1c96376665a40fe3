// Server-sent events that carry typed blocks, and deltas to the latest block of text.

#include "reading.hpp"

#include <algorithm>

namespace sounding::web_chat::streams {
namespace {

constexpr std::int64_t text_block = 10000;
constexpr std::int64_t search_block = 10025;
constexpr std::int64_t thinking_block = 10040;
constexpr std::int64_t end_of_answer = 1;
constexpr std::int64_t end_of_stream = 3;

class DoubaoReply {
 public:
  void take(const Event& event) {
    const Value& json = event.json;
    if (event.type == "STREAM_MSG_NOTIFY") {
      take_blocks(json["content"]);
    } else if (event.type == "STREAM_CHUNK") {
      expect(json.present);
      for (const Value& patch : json["patch_op"].items) take_blocks(patch["patch_value"]);
    } else if (event.type == "CHUNK_DELTA") {
      expect(growing_ != nullptr);
      *growing_ += json["text"].required_text();
    } else if (event.type == "SSE_REPLY_END") {
      answered_ = answered_ || json["end_type"].integer == end_of_answer;
      closed_ = closed_ || json["end_type"].integer == end_of_stream;
    } else if (event.type == "STREAM_ERROR") {
      failed_ = true;
    }
  }

  Heard heard() && {
    if (answered_ && !failed_) {
      expect(closed_);
      heard_.ending = Heard::Ending::finished;
    }
    return std::move(heard_);
  }

 private:
  void take_blocks(const Value& holder) {
    for (const Value& block : holder["content_block"].items) {
      const auto type = block["block_type"].integer;
      if (type == thinking_block) thinking_ids_.emplace_back(block["block_id"].text());
      if (type == search_block) take_search(block["content"]["search_query_result_block"]);
      if (type == text_block) take_text(block);
    }
  }

  void take_text(const Value& block) {
    const std::string_view id = block["block_id"].text();
    const std::string_view parent = block["parent_id"].text();
    const std::string_view text = block["content"]["text_block"]["text"].text();
    if (growing_ != nullptr && id == growing_id_ && !id.empty()) {
      *growing_ += text;
      return;
    }
    expect(parent.empty() || std::ranges::find(thinking_ids_, parent) != thinking_ids_.end());
    growing_ = parent.empty() ? &heard_.text : &heard_.thinking;
    if (id != growing_id_ && !growing_->empty()) *growing_ += "\n\n";
    *growing_ += text;
    growing_id_ = id;
  }

  void take_search(const Value& search) {
    heard_.searched = true;
    for (const Value& query : search["queries"].items) {
      if (query.string && std::ranges::find(heard_.queries, query.text()) == heard_.queries.end()) {
        heard_.queries.emplace_back(query.text());
      }
    }
    for (const Value& result : search["results"].items) {
      add_source(heard_, source_of(result["text_card"]));
    }
  }

  Heard heard_;
  std::vector<std::string> thinking_ids_;
  std::string* growing_ = nullptr;  // The answer or the thinking.
  std::string growing_id_;
  bool answered_ = false;
  bool closed_ = false;
  bool failed_ = false;
};

}  // namespace

Heard read_doubao(std::string_view bytes) {
  DoubaoReply reply;
  each_event(bytes, [&](const Event& event) { reply.take(event); });
  return std::move(reply).heard();
}

}  // namespace sounding::web_chat::streams
