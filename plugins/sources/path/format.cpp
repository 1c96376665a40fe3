#include "format.hpp"

#include <algorithm>

namespace sounding::path {
namespace {

constexpr std::size_t most_steps = 100;

/// In the order of `Action`.
const std::vector<std::string_view> actions{"open", "fill", "press", "click",     "wait",
                                            "seek", "back", "read",  "read_list", "each"};

/// What a reading writes into a record's fields by itself.
const std::set<std::string> own_fields{
    "id",         "text",    "source_url", "content",       "partial",
    "screenshot", "stopped", "problem",    "coded_problem", "interpreted"};

class StepReader {
 public:
  explicit StepReader(const Path& path) : origins_(path.origins) {
    words.known.insert(path.params.begin(), path.params.end());
  }

  std::vector<Step> read_steps(const Place& owner, const std::string& prefix) {
    std::vector<Step> steps;
    for (const Place& place : owner.list("steps")) {
      if (++count_ > most_steps)
        place.refuse(Message("source_path.too_many_steps", "a path may have at most 100 steps"));
      steps.push_back(read_step(place, prefix + std::to_string(steps.size() + 1), steps));
    }
    if (std::ranges::none_of(steps, &Step::reads))
      owner["steps"].refuse(
          Message("source_path.reads_nothing", "'steps' must have a 'read' or a 'read_list'"));
    return steps;
  }

  Vocabulary words;

 private:
  static Action action_of(const Place& place) {
    if (place.json == "back") return Action::back;
    std::vector<std::string_view> keys = actions;
    keys.insert(keys.end(), {"optional", "timeout_s"});
    place.allow(keys);
    const auto is_given = [&](std::string_view name) { return place.json.contains(name); };
    if (std::ranges::count_if(actions, is_given) != 1)
      place.refuse(
          Message("source_path.not_one_action", "a step has exactly one of: {}", listed(actions)));
    return static_cast<Action>(std::ranges::find_if(actions, is_given) - actions.begin());
  }

  Step read_step(const Place& place, const std::string& number, const std::vector<Step>& earlier) {
    Step step{.action = action_of(place), .number = number, .is_optional = place.flag("optional")};
    step.timeout = span_of(place.number("timeout_s", step.is_optional ? 1 : 10, 0, 300));
    if (step.action == Action::back) return step;
    const Place body = place[std::string(step.name())];
    words.uses_item = false;
    switch (step.action) {
      case Action::open: read_open(body, step); break;
      case Action::fill:
        body.allow({"target", "text"});
        step.target = words.target(body["target"]);
        step.text = words.text(body["text"]);
        break;
      case Action::press:
        step.text = body.text();
        if (!std::set<std::string>{"Enter", "Escape", "Tab", "Backspace"}.contains(step.text))
          body.refuse(
              Message("source_path.bad_key", "'press' takes Enter, Escape, Tab or Backspace"));
        break;
      case Action::click: read_target(body, step, {"target"}); break;
      case Action::wait:
        read_target(body, step, {"target", "at_least", "gone"});
        step.amount = body.whole("at_least", 1, 2000);
        step.waits_until_gone = body.flag("gone");
        break;
      case Action::seek:
        read_target(body, step, {"target", "scroller", "limit"});
        step.amount = body.whole("limit", 20, 200);
        step.scroller = words.target_or_null(body, "scroller");
        break;
      case Action::each: read_loop(body, step, earlier); return step;
      default: read_reading(body, step);
    }
    step.uses_item = words.uses_item;
    return step;
  }

  void read_target(const Place& body, Step& step, const std::vector<std::string_view>& keys) {
    if (body.has("target")) body.allow(keys);
    step.target = words.target(body.has("target") ? body["target"] : body);
  }

  void read_open(const Place& body, Step& step) {
    if (body.has("target")) return read_target(body, step, {"target"});
    step.text = words.text(body);
    if (sole_parameter(step.text).empty() &&
        std::ranges::count(origins_, written_origin(step.text)) == 0)
      body.refuse(Message("source_path.open_elsewhere",
                          "'open' needs a whole address on one of 'origins'"));
  }

  void read_reading(const Place& body, Step& step) {
    Reading& reading = step.reading;
    if (step.action == Action::read) {
      body.allow({"kind", "within", "id", "title", "text", "fields", "media", "link", "same_text"});
      reading.items = body.has("within") ? words.target(body["within"]) : Json("body");
      reading.same_text = body.flag("same_text");
    } else {
      body.allow({"kind", "items", "empty", "end", "id", "title", "text", "fields", "media", "link",
                  "limit", "scroller", "patience_s", "replies"});
      reading.items = words.target(body["items"]);
      reading.empty = words.target_or_null(body, "empty");
      reading.end = words.target_or_null(body, "end");
      reading.patience = span_of(body.number("patience_s", body.has("end") ? 10 : 4, 0.1, 120));
      step.scroller = words.target_or_null(body, "scroller");
      step.amount = body.whole("limit", 20, 2000);
    }
    reading.kind = body.has("kind") ? body["kind"].name() : "note";
    if (reading.kind == "answer")
      body["kind"].refuse(Message("source_path.kind_is_answer", "only platforms give answers"));
    reading.id = words.column(body["id"], "id");
    reading.text = words.column(body["text"], "text");
    if (body.has("title")) reading.title = words.column(body["title"], "title");
    if (body.has("link")) reading.link = words.column(body["link"], "link");
    reading.media = words.target_or_null(body, "media");
    for (const std::string& name : body.keys("fields")) {
      const Place field = body["fields"][name];
      if (!is_name(name) || own_fields.contains(name))
        field.refuse(Message("source_path.bad_field_name", "a field cannot be named '{}'", name));
      reading.fields.push_back(words.column(field, name));
    }
    if (body.has("replies")) step.replies = read_replies(body["replies"], reading);
  }

  /// A reply has the values of the list's own items.
  Replies read_replies(const Place& body, const Reading& list) {
    body.allow({"items", "more", "limit", "text", "to"});
    Replies replies{.reading = list,
                    .more = words.target_or_null(body, "more"),
                    .limit = body.whole("limit", 30, 2000)};
    replies.reading.items = words.target(body["items"]);
    if (body.has("text")) replies.reading.text = words.column(body["text"], "text");
    if (body.has("to")) replies.reading.fields.push_back(words.column(body["to"], "reply_to"));
    return replies;
  }

  void read_loop(const Place& body, Step& step, const std::vector<Step>& earlier) {
    if (words.is_in_loop) body.refuse(Message("source_path.nested_loop", "loops do not nest"));
    const auto list = std::find_if(earlier.rbegin(), earlier.rend(), [](const Step& each) {
      return each.action == Action::read_list;
    });
    if (list == earlier.rend())
      body.refuse(Message("source_path.loop_without_list", "'each' must come after a 'read_list'"));
    body.allow({"limit", "steps"});
    step.amount = body.whole("limit", 3, 100);

    const std::set<std::string> outside = words.known;
    words.known.insert({"id", "text", "source_url"});
    for (const Column& field : list->reading.fields) words.known.insert(field.name);
    words.is_in_loop = true;
    step.steps = read_steps(body, step.number + '.');
    words.is_in_loop = false;
    words.known = outside;
  }

  const std::vector<std::string>& origins_;
  std::size_t count_ = 0;
};

Message one_of(const std::vector<std::string>& choices) {
  Message all;
  for (const std::string& choice : choices)
    all = all.empty() ? Message(choice) : Message("source_path.either", "{} or {}", all, choice);
  return all;
}

}  // namespace

std::string_view Step::name() const { return actions.at(static_cast<std::size_t>(action)); }

std::string Path::home() const {
  const std::string& first = steps.front().text;
  return first.find_first_of("{}") == std::string::npos ? first : origins.front() + '/';
}

bool Path::opens(const std::string& param) const {
  return std::ranges::any_of(steps, [&](const Step& step) {
    return step.action == Action::open && sole_parameter(step.text) == param;
  });
}

void Path::check_values(const Values& values, const std::string& pointer, bool may_lack) const {
  for (const auto& [key, value] : values) {
    const std::string place = pointer + '/' + key;
    if (std::ranges::count(params, key) == 0) {
      throw bad_param(
          place, Message("source_path.unknown_parameter", "{} has no parameter '{}'. It has: [{}]",
                         name, key, listed(params)));
    }
    if (!extract(R"([^\s\p{Z}])", value))
      throw bad_param(place, Message("source_path.blank_value", "'{}' must not be empty", key));
    if (opens(key) && std::ranges::count(origins, written_origin(value)) == 0) {
      throw bad_param(place, Message("source_path.not_own_link",
                                     "'{}' must be the site's own link, whole, as in a "
                                     "record's source_url, on {}. An id alone does not open",
                                     key, one_of(origins)));
    }
  }
  for (const std::string& key : params) {
    if (!may_lack && !values.contains(key))
      throw bad_param(pointer,
                      Message("source_path.missing_value", "{} needs a value for '{}'", name, key));
  }
}

std::vector<std::string> read_origins(const Place& owner, const char* member) {
  std::vector<std::string> origins;
  for (const Place& place : owner.list(member)) {
    std::string& origin = origins.emplace_back(place.text());
    if (origin.ends_with('/')) origin.pop_back();
    if (!is_allowed_origin(origin)) {
      place.refuse(
          Message("source_path.bad_origin",
                  "an origin is like https://www.example.com, in small letters and with no "
                  "path; http is only for loopback"));
    }
  }
  return origins;
}

Json read_signs(const Place& owner) {
  Json signs = Json::object();
  if (!owner.has("signs")) return signs;
  owner["signs"].allow({"logged_in", "logged_out", "challenge", "unavailable", "bad_link",
                        "warning", "writes", "browser_refused"});
  for (const std::string& name : owner.keys("signs"))
    signs[name] = Vocabulary().target(owner["signs"][name]);
  return signs;
}

Path read_path(const Json& document) {
  const Place file(document, "", Message("source_path.a_path", "a path"));
  file.allow({"name", "description", "profile", "site", "origins", "params", "budget_s", "covers",
              "signs", "steps"});
  Path path{.name = file["name"].name(),
            .description = file.text_or("description", ""),
            .profile = file["profile"].name(),
            .site = file[file.has("site") ? "site" : "profile"].name(),
            .origins = read_origins(file),
            .budget = span_of(file.number("budget_s", 120, 0.1, 1800)),
            .signs = read_signs(file)};
  if (path.origins.empty())
    file["origins"].refuse(Message("source_path.no_origins", "'origins' needs at least one"));
  for (const Place& feature : file.list("covers")) path.covers.push_back(feature.name());
  for (const Place& param : file.list("params")) path.params.push_back(param.name());

  StepReader reader(path);
  path.steps = reader.read_steps(file, "");
  if (const Step& first = path.steps.front();
      first.action != Action::open || first.text.empty() || first.is_optional)
    file.list("steps").front().refuse(
        Message("source_path.bad_first_step", "the first step must open an address"));
  for (const Place& param : file.list("params")) {
    if (!reader.words.used.contains(param.text()))
      param.refuse(Message("source_path.unused_parameter", "no step uses {{{}}}", param.text()));
  }
  return path;
}

void check_path(const Json& document) { read_path(document); }

}  // namespace sounding::path
