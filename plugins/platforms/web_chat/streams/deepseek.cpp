// Server-sent events: the whole state of a response, then patches to it.

#include "reading.hpp"

#include <algorithm>
#include <charconv>

namespace sounding::web_chat::streams {
namespace {

std::optional<std::int64_t> number_in(std::string_view digits) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
  return error == std::errc() && end == digits.end() ? std::optional(number) : std::nullopt;
}

std::string_view take_step(std::string_view& path) {
  const std::string_view step = path.substr(0, path.find('/'));
  path.remove_prefix(std::min(step.size() + 1, path.size()));
  return step;
}

struct Fragment {
  explicit Fragment(const Value& whole) : id(whole["id"].integer), type(whole["type"].text()) {
    for (const Value& member : whole.items) {
      if (member.present) change(member.name, false, member);
    }
  }

  void change(std::string_view member, bool append, const Value& value) {
    const auto update = [&](std::vector<Value>& list) {
      if (!append) list.clear();
      list.insert(list.end(), value.items.begin(), value.items.end());
    };
    if (member == "content") {
      if (!append) content.clear();
      content += value.required_text();
    }
    if (member == "queries") update(queries);
    if (member == "results") update(results);
    if (member == "references") update(references);
    if (member == "result") opened = source_of(value);
  }

  std::optional<std::int64_t> id;
  std::string type;
  std::string content;
  std::vector<Value> queries;
  std::vector<Value> results;
  std::vector<Value> references;
  Source opened;
};

/// A patch that names no path or operation repeats the one before it.
struct Cursor {
  void follow(const Value& patch) {
    if (patch["p"].present) path = patch["p"].text();
    if (patch["o"].present) operation = patch["o"].text();
  }

  std::string path;
  std::string operation = "SET";
};

class Response {
 public:
  void take(const Value& patch) {
    if (const Value& whole = patch["v"]["response"]; whole.present) {
      apply("response/status", "SET", whole["status"]);
      apply("response/fragments", "SET", whole["fragments"]);
      return;
    }
    cursor_.follow(patch);
    if (patch["v"].present) apply(cursor_.path, cursor_.operation, patch["v"]);
  }

  Heard heard(bool closed) const {
    Heard heard;
    heard.ending = ending(closed);
    for (const Fragment& fragment : fragments_) note_search(fragment, heard);
    for (const Fragment& fragment : fragments_) {
      if (fragment.type == "THINK") {
        add_paragraph(heard.thinking, fragment.content);
      } else if (fragment.type == "RESPONSE") {
        heard.marked_text += fragment.content;
        heard.text += without_markers(fragment, heard);
      } else if (fragment.type == "TEMPLATE_RESPONSE") {
        heard.text = fragment.content;
        heard.ending = Heard::Ending::withdrawn;
      } else if (fragment.type != "TIP" && !is_search(fragment)) {
        expect(fragment.content.empty());
      }
    }
    return heard;
  }

 private:
  void apply(std::string_view path, std::string_view operation, const Value& value) {
    if (operation == "BATCH") {
      Cursor inner;
      for (const Value& patch : value.items) {
        inner.follow(patch);
        if (!patch["v"].present) continue;
        apply(std::string(path) + '/' + inner.path, inner.operation, patch["v"]);
      }
      return;
    }
    const bool append = operation == "APPEND";
    expect((append || operation == "SET") && take_step(path) == "response");
    const std::string_view member = take_step(path);
    if (member == "status") status_ = value.text();
    if (member != "fragments") return;
    if (path.empty()) {
      if (!append) fragments_.clear();
      for (const Value& whole : value.items) fragments_.emplace_back(whole);
      return;
    }
    Fragment& fragment = fragment_at(take_step(path));
    expect(!path.empty());
    fragment.change(path, append, value);
  }

  Fragment& fragment_at(std::string_view step) {
    const auto count = std::ssize(fragments_);
    const std::int64_t index = number_in(step).value_or(count);
    expect(index >= -count && index < count);
    return fragments_[static_cast<std::size_t>(index < 0 ? index + count : index)];
  }

  Heard::Ending ending(bool closed) const {
    if (status_ == "CONTENT_FILTER") return Heard::Ending::withdrawn;
    if (status_ == "WIP" || status_ == "INCOMPLETE") return Heard::Ending::incomplete;
    // Until the stream closes, a finished answer can still be withdrawn.
    expect(status_ == "FINISHED" && closed);
    return Heard::Ending::finished;
  }

  static bool is_search(const Fragment& fragment) {
    return fragment.type == "SEARCH" || fragment.type == "TOOL_SEARCH" ||
           fragment.type == "TOOL_OPEN";
  }

  static void note_search(const Fragment& fragment, Heard& heard) {
    if (!is_search(fragment)) return;
    heard.searched = true;
    for (const Value& query : fragment.queries) heard.queries.emplace_back(query["query"].text());
    for (const Value& result : fragment.results) add_source(heard, source_of(result));
    add_source(heard, fragment.opened);
  }

  /// A marker that points to nothing stays in the text.
  std::string without_markers(const Fragment& answer, Heard& heard) const {
    std::string text;
    std::string_view rest = answer.content;
    for (std::size_t end = 0; (end = rest.find(']')) != std::string_view::npos;) {
      const std::size_t start = std::min(rest.rfind('[', end), end);
      std::optional<Source> source = target_of(rest.substr(start, end - start), answer);
      text += rest.substr(0, source ? start : end + 1);
      rest.remove_prefix(end + 1);
      if (!source) continue;
      source->cited = true;
      add_source(heard, *source);
    }
    return text += rest;
  }

  /// A reference to a whole search gives a source without an address.
  std::optional<Source> target_of(std::string_view marker, const Fragment& answer) const {
    const std::size_t colon = marker.find(':');
    if (colon == std::string_view::npos) return std::nullopt;
    const std::string_view kind = marker.substr(0, colon);
    const std::int64_t number = number_in(marker.substr(colon + 1)).value_or(-1);
    if (kind == "[citation") {
      for (const Fragment& fragment : fragments_) {
        for (const Value& result : fragment.results) {
          if (result["cite_index"].integer == number) return source_of(result);
        }
      }
    }
    if (kind == "[reference" && number >= 0 && number < std::ssize(answer.references)) {
      const Value& reference = answer.references[static_cast<std::size_t>(number)];
      const auto found = std::ranges::find(fragments_, reference["id"].integer, &Fragment::id);
      if (found != fragments_.end()) return found->opened;
    }
    return std::nullopt;
  }

  Cursor cursor_;
  std::string status_;
  std::vector<Fragment> fragments_;
};

}  // namespace

Heard read_deepseek(std::string_view bytes) {
  Response response;
  bool closed = false;
  each_event(bytes, [&](const Event& event) {
    closed = closed || event.type == "finish" || event.type == "close";  // Either may be absent.
    if (!event.type.empty()) return;
    expect(event.json.present);
    response.take(event.json);
  });
  return response.heard(closed);
}

}  // namespace sounding::web_chat::streams
