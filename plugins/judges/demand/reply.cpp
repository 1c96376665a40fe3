#include "reply.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sounding::demand {
namespace {

constexpr std::size_t longest_reply = 256 * 1024;
constexpr int deepest_reply = 16;

std::string_view without_fence(std::string_view text) {
  constexpr std::string_view fence = "```";
  text = trim(text);
  if (!text.starts_with(fence) || !text.substr(fence.size()).ends_with(fence)) return text;
  text = text.substr(fence.size(), text.size() - 2 * fence.size());
  return text.starts_with("json") || text.starts_with("JSON") ? text.substr(4) : text;
}

const Json& entry_for(const Json& reply, const std::string& id) {
  const Json& entries = member(reply, "sources");
  if (!entries.is_array()) throw BadReply("it has no list 'sources'");
  const auto is_it = [&](const Json& entry) { return text_at(entry, "id") == id; };
  const auto count = std::count_if(entries.begin(), entries.end(), is_it);
  if (count != 1) throw BadReply(fmt::format("it has {} entries for this source, not one", count));
  return *std::find_if(entries.begin(), entries.end(), is_it);
}

/// Models write null or "" for what they were asked to leave out.
bool is_absent(const Json& value) {
  return value.is_null() ||
         (value.is_string() && trim(value.get_ref<const std::string&>()).empty());
}

std::optional<Quote> quote_in(std::string_view text, const Json& words) {
  return words.is_string() ? find_quote(text, words.get_ref<const std::string&>()) : std::nullopt;
}

class EntryReader {
 public:
  EntryReader(const Json& entry, const Passage& passage, const Standard& standard,
              const Json& labels)
      : entry_(entry), text_(passage.text), standard_(standard), labels_(labels) {}

  Finding read(std::string_view note) {
    finding_.demand = axis("demand");
    finding_.role = axis("role");
    for (const Json& claim : list("expressions")) {
      std::string name = label(claim, "expressions", labels_["expressions"]["items"]["enum"]);
      if (std::ranges::count(finding_.expressions, name) == 0)
        finding_.expressions.push_back(std::move(name));
    }
    finding_.relevance = axis("relevance");
    finding_.consultation = axis("consultation");
    read_background(note);
    read_facts();
    read_conditions();
    return std::move(finding_);
  }

 private:
  const Json& list(const char* name) const {
    const Json& items = member(entry_, name);
    if (items.is_null() || (items.is_array() && items.size() <= most_items)) return items;
    throw BadReply(fmt::format("'{}' is no list of at most {} items", name, most_items));
  }

  std::string ground(const std::string& of, const Json& words) {
    const auto quote = quote_in(text_, words);
    if (!quote) {
      throw BadReply(fmt::format("the quote for '{}' is not in this source, word for word: {}", of,
                                 shown(words)));
    }
    finding_.grounds.push_back({of, *quote});
    return quote->text;
  }

  std::string label(const Json& claim, const std::string& of, const Json& choices) {
    const Json& given = member(claim, "label");
    if (std::find(choices.begin(), choices.end(), given) == choices.end()) {
      throw BadReply(
          fmt::format("the label for '{}' is {}, not one of {}", of, shown(given), dump(choices)));
    }
    const bool claims_nothing =
        given == "insufficient" || given == "unknown" || (of == "consultation" && given == "no");
    if (const Json& words = member(claim, "quote"); !is_absent(words)) {
      ground(of, words);
    } else if (!claims_nothing) {
      throw BadReply(fmt::format("'{}' is {} with no quote", of, shown(given)));
    }
    return given;
  }

  std::string axis(const std::string& name) {
    return label(member(entry_, name), name, labels_[name]["enum"]);
  }

  void read_background(std::string_view note) {
    const Json& words = member(entry_, "background");
    if (is_absent(words)) {
      if (note.empty() || finding_.consultation != "yes") return;
      throw BadReply("a comment that consults needs its note's words as background");
    }
    if (note.empty()) throw BadReply("it gives background, but this source has no note to cite");
    finding_.background = quote_in(note, words);
    if (!finding_.background)
      throw BadReply("the background is not in the note, word for word: " + shown(words));
  }

  void read_facts() {
    const Json& facts = member(entry_, "facts");
    if (!facts.is_object() && !facts.empty()) throw BadReply("'facts' is no object");
    Texts names{"want", "region"};
    for (const Term& fact : standard_.knowledge.trade.facts) names.push_back(fact.id);
    for (const std::string& name : names) {
      const Json& words = member(facts, name);
      if (!is_absent(words)) finding_.facts[name] = ground(name, words);
    }
    const std::string place = finding_.facts.contains("region") ? finding_.facts["region"] : "";
    finding_.region = standard_.knowledge.places.fit(place, standard_.regions());
  }

  void read_conditions() {
    const std::size_t count = standard_.conditions().size();
    if (count == 0) return;
    std::set<std::size_t> met;
    for (const Json& claim : list("conditions")) {
      const Json& id = member(claim, "id");
      if (!id.is_number_unsigned() || id < 1 || id > count)
        throw BadReply("the brief has no condition " + shown(id));
      const std::string fit = label(claim, "conditions", labels_["conditions"]["enum"]);
      if (fit == "met") met.insert(id.get<std::size_t>());
      if (fit == "unmet") finding_.conditions = fit;
    }
    if (finding_.conditions != "unmet" && met.size() == count) finding_.conditions = "met";
  }

  const Json& entry_;
  std::string_view text_;
  const Standard& standard_;
  const Json& labels_;
  Finding finding_;
};

}  // namespace

std::string rejection(const BadReply& bad) {
  return fmt::format("the model's reply was rejected: {}", bad.what());
}

Json parse_reply(std::string_view text) {
  if (text.size() > longest_reply)
    throw BadReply(fmt::format("it has more than {} bytes", longest_reply));
  const auto check_depth = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > deepest_reply) throw BadReply("it is nested too deeply");
    return true;
  };
  Json reply = Json::parse(without_fence(text), check_depth, false);
  if (!reply.is_object()) throw BadReply("it is not one JSON object");
  return reply;
}

const Json& member(const Json& object, std::string_view name) {
  static const Json absent;
  const auto found = object.find(std::string(name));
  return found == object.end() ? absent : *found;
}

std::string_view text_at(const Json& object, std::string_view name) {
  const Json& value = member(object, name);
  return value.is_string() ? value.get_ref<const std::string&>() : std::string_view();
}

std::string shown(const Json& value) {
  const std::string text = dump(value);
  const std::string_view start = prose::slice(text, {0, 40});
  return start.size() == text.size() ? text : fmt::format("{}…", start);
}

Finding read_finding(const Json& reply, const Passage& passage, std::string_view note,
                     const Standard& standard, const Json& labels) {
  return EntryReader(entry_for(reply, passage.id), passage, standard, labels).read(note);
}

}  // namespace sounding::demand
