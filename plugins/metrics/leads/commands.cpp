#include "commands.hpp"

#include "lead.hpp"
#include "list_output.hpp"
#include "removal.hpp"

#include <sounding/code_points.hpp>
#include <sounding/params.hpp>
#include <sounding/text.hpp>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>

namespace sounding::leads {
namespace {

constexpr std::size_t longest_note = 4'000;

std::vector<std::string> state_names() {
  const auto names = enum_names(Progress());
  return {names.begin(), names.end()};
}

void declare_client(Fields& field, Json& client) {
  field("client", client, "Whose leads. Default: those of runs with no client, or the only one's.")
      .with("type", "string")
      .with("format", "client");
}

struct Choice {
  Json client;
  std::optional<std::string> state;
  std::string search;
  bool archived = false;

  void declare(Fields& field) {
    field("state", state, "Only the people in this state.").one_of(state_names());
    field("search", search, "Only those with all these words in their name, posts or note.");
    field("archived", archived, "The archived people, in place of the others.");
    declare_client(field, client);
  }
};

struct ListArguments : Choice {
  std::size_t limit = 50;
  std::size_t offset = 0;
  bool sheet = false;

  void declare(Fields& field) {
    Choice::declare(field);
    field("limit", limit, "The most people to list.").at_least(1);
    field("offset", offset, "How many people to pass over first.").at_least(0);
    field("sheet", sheet, "Give all of them as the text of a CSV file.");
  }
};

struct ExportArguments : Choice {
  std::string file;
  bool force = false;

  void declare(Fields& field) {
    field("file", file, "The CSV file to write.").required().positional();
    field("force", force, "Replace the file if it exists.");
    Choice::declare(field);
  }
};

struct PersonArguments {
  Json client;
  std::string person;

  void declare(Fields& field) {
    field("person", person, "The id of a person, or of one of their leads.")
        .required()
        .positional();
    declare_client(field, client);
  }
};

struct SetArguments {
  Json client;
  std::string person;
  std::optional<std::string> state;
  std::optional<std::string> note;
  std::optional<std::string> add_note;
  std::optional<std::int64_t> based_on;

  void declare(Fields& field) {
    field("person", person, "The id of a person, or of one of their leads.")
        .required()
        .positional();
    field("state", state, "Their new state.").one_of(state_names());
    field("note", note, "A note in place of the one that they have.");
    field("add_note", add_note, "A line to add to their note.");
    field("based_on", based_on, "The latest revision that you have read.").at_least(0);
    declare_client(field, client);
  }
};

template <class Arguments>
Arguments arguments_in(const Json& request) {
  Arguments given;
  read_into(request, given);
  return given;
}

std::string searched_text(const Person& person) {
  std::string text =
      person.id + '\n' + person.who + '\n' + person.follow_up.note + '\n' + person.follow_up.quote;
  for (const Json& lead : person.leads) {
    for (const char* name : {"quote", "what", "answers", "background", "ip_location", "lead_id"}) {
      // A plain value iterates as a list of one, and a phrase as its two languages.
      for (const Json& words : lead.at(name)) (text += '\n') += words.get<std::string>();
    }
  }
  return ascii_lower(text);
}

std::vector<std::string> words_in(std::string search) {
  constexpr std::string_view wide_space = "　";
  for (std::size_t at = 0; (at = search.find(wide_space, at)) != std::string::npos;)
    search.replace(at, wide_space.size(), " ");
  std::istringstream stream(ascii_lower(search));
  return {std::istream_iterator<std::string>(stream), {}};
}

/// Leaves those who are chosen, and counts by state those whom the search finds.
Json narrow(std::vector<Person>& people, const Choice& choice) {
  std::erase_if(people, [&](const Person& person) {
    return person.follow_up.is_archived != choice.archived;
  });
  if (const auto words = words_in(choice.search); !words.empty()) {
    std::erase_if(people, [&](const Person& person) {
      const std::string text = searched_text(person);
      return std::ranges::any_of(
          words, [&](const std::string& word) { return text.find(word) == std::string::npos; });
    });
  }
  const auto state_of = [](const Person& person) {
    return std::string(name_of(person.follow_up.state));
  };
  Json counts;
  for (const std::string& state : state_names())
    counts[state] = std::ranges::count(people, state, state_of);
  if (choice.state)
    std::erase_if(people, [&](const Person& person) { return state_of(person) != *choice.state; });
  return counts;
}

LeadList whole_list(Call call) {
  LeadList all = read_list(call);
  if (all.runs_left_out > 0) {
    call.warn(Message("metric_leads.runs_left_out", "the leads of {} older run(s) are left out",
                      all.runs_left_out));
  }
  return all;
}

Json list(Call call, const ListArguments& given) {
  LeadList all = whole_list(call);
  const auto archived = std::ranges::count_if(
      all.people, [](const Person& person) { return person.follow_up.is_archived; });
  const Json counts = narrow(all.people, given);
  Json result = {
      {"client", given.client}, {"runs", all.runs},     {"runs_left_out", all.runs_left_out},
      {"counts", counts},       {"archived", archived}, {"total", all.people.size()}};
  if (given.sheet) {
    const std::string sheet = sheet_of(call, all.people);
    result.update({{"sheet", sheet}, {"text", trimmed(sheet)}});
    return result;
  }
  auto shown = std::span(all.people).subspan(std::min(given.offset, all.people.size()));
  shown = shown.first(std::min(given.limit, shown.size()));
  result["people"] = Json::array();
  for (const Person& person : shown) result["people"].push_back(json_of(person));
  Json text = text_of(call, shown);
  Message summary =
      all.runs == 0 && all.people.empty()
          ? Message("metric_leads.no_analysis", "No notes have been analysed for leads yet.")
          : Message("metric_leads.shown", "Shown: {} of {} people.", shown.size(),
                    all.people.size());
  if (given.offset + shown.size() < all.people.size()) {
    summary = sentences(summary, Message("metric_leads.more", "For the next, add --offset {}.",
                                         given.offset + shown.size()));
  }
  text.push_back(call.translate(summary));
  result["text"] = std::move(text);
  return result;
}

Json write_sheet(Call call, const ExportArguments& given) {
  if (!ascii_lower(given.file).ends_with(".csv"))
    throw bad_param("/file", Message("metric_leads.not_csv", "the file's name must end in .csv"));
  if (!given.force && std::filesystem::exists(given.file)) {
    throw bad_param("/file", Message("metric_leads.file_exists",
                                     "{} exists. To replace it, add --force", given.file));
  }
  LeadList all = whole_list(call);
  narrow(all.people, given);
  std::ofstream file(given.file, std::ios::binary);
  file << sheet_of(call, all.people);
  file.close();
  if (!file)
    throw bad_param("/file", Message("metric_leads.cannot_write", "cannot write {}", given.file));
  return {{"file", given.file},
          {"total", all.people.size()},
          {"text", call.translate(Message("metric_leads.written", "Wrote {} people to {}.",
                                          all.people.size(), given.file))}};
}

/// Nobody overwrites what they have not read. A state may be set unread, since it loses no words.
void refuse_if_stale(const FollowUp& now, const SetArguments& given) {
  if (given.note && !now.note.empty() && *given.note != now.note &&
      now.note_revision > given.based_on.value_or(0)) {
    throw bad_param("/note", Message("metric_leads.stale_note",
                                     "nothing was saved, since the note has changed to \"{0}\". To "
                                     "replace it, add --based-on "
                                     "{1}. To add to it, use --add-note",
                                     now.note, now.revision));
  }
  if (given.state && given.based_on && *given.state != name_of(now.state) &&
      now.state_revision > *given.based_on) {
    throw bad_param(
        "/state", Message("metric_leads.stale_state",
                          "nothing was saved, since someone else has changed the state meanwhile"));
  }
}

void change(FollowUp& follow_up, const SetArguments& given) {
  refuse_if_stale(follow_up, given);
  ++follow_up.revision;
  if (given.state) {
    follow_up.state = from_name<Progress>(*given.state).value();
    follow_up.state_revision = follow_up.revision;
  }
  if (given.note) follow_up.note = trimmed(*given.note);
  if (given.add_note)
    follow_up.note = std::string(trimmed(follow_up.note + '\n' + *given.add_note));
  if (given.note || given.add_note) follow_up.note_revision = follow_up.revision;
  if (count_code_points(follow_up.note) > longest_note) {
    throw bad_param(
        "/note", Message("metric_leads.long_note", "a note may have {} characters", longest_note));
  }
}

Failure not_listed(const std::string& id) {
  return bad_param("/person",
                   Message("metric_leads.no_person", "'{}' is not in the list of leads", id));
}

Person person_named(Call call, const std::string& id) {
  LeadList all = read_list(call);
  const auto person = std::ranges::find_if(
      all.people, [&](const Person& each) { return std::ranges::count(each.keys(), id) > 0; });
  if (person == all.people.end()) throw not_listed(id);
  return std::move(*person);
}

/// The result that keeps a person's follow-up, whose revision has been raised.
Json remark_on(Call call, Person& person) {
  FollowUp& follow_up = person.follow_up;
  const std::vector<std::string> keys = person.keys();
  follow_up.person_id = person.id;
  follow_up.who = person.who;
  follow_up.lead_ids.assign(keys.begin() + 1, keys.end());
  Json result = json_of(person);
  result.erase("changed_at");
  result["text"] = text_of(call, {&person, 1});
  result["remark"] = {{"keys", keys}, {"value", follow_up}, {"based_on", follow_up.revision - 1}};
  return result;
}

Json set(Call call, const SetArguments& given) {
  if (!given.state && !given.note && !given.add_note)
    throw bad_param("/state", Message("metric_leads.no_change", "give a state or a note"));
  Person person = person_named(call, given.person);
  change(person.follow_up, given);
  return remark_on(call, person);
}

Json set_archived(Call call, const PersonArguments& given, bool is_archived) {
  Person person = person_named(call, given.person);
  FollowUp& follow_up = person.follow_up;
  ++follow_up.revision;
  follow_up.is_archived = is_archived;
  if (!person.leads.empty()) follow_up.quote = text_at(person.leads.front(), "quote");
  if (!is_archived) follow_up.quote.clear();
  Json result = remark_on(call, person);
  result["remark"]["moves_rows"] = true;
  const std::string who = name_to_show(call, person.who);
  result["text"] = call.translate(
      is_archived ? Message("metric_leads.archived", "{} is archived.", who)
                  : Message("metric_leads.restored", "{} is back in the list.", who));
  return result;
}

Json delete_person(Call call, const PersonArguments& given) {
  std::optional<Removal> removal = removal_of(call, given.person);
  if (!removal) throw not_listed(given.person);
  const std::string who = name_to_show(call, removal->who);
  removal->request["question"] = call.translate(
      Message("metric_leads.deletion",
              "This deletes {} for good: their state, their note, and their {} post(s) with the "
              "verdicts and reviews, from all of this client's runs. The reports to send of those "
              "runs are deleted too, with their links.",
              who, removal->posts));
  return {{"person_id", removal->person_id},
          {"posts", removal->posts},
          {"text", call.translate(Message("metric_leads.deleted", "{} is deleted.", who))},
          {"removal", std::move(removal->request)}};
}

}  // namespace

std::vector<Command> list_commands() {
  return {
      {.name = "leads list",
       .summary = "List the leads of all analyses, by person",
       .arguments = schema_of<ListArguments>(),
       .only_reads = true},
      {"leads set", "Give a person a state or a note", schema_of<SetArguments>()},
      {"leads archive", "Take a person out of the lists and sheets", schema_of<PersonArguments>()},
      {"leads restore", "Bring an archived person back", schema_of<PersonArguments>()},
      {"leads delete", "Delete a person and their posts for good", schema_of<PersonArguments>()},
      {.name = "leads export",
       .summary = "Write the list of leads as a sheet",
       .arguments = schema_of<ExportArguments>(),
       .terminal_only = true}};
}

Json obey(Call call, const Json& request) {
  if (request["command"] == "leads list") return list(call, arguments_in<ListArguments>(request));
  if (request["command"] == "leads set") return set(call, arguments_in<SetArguments>(request));
  if (request["command"] == "leads export")
    return write_sheet(call, arguments_in<ExportArguments>(request));
  const auto given = arguments_in<PersonArguments>(request);
  if (request["command"] == "leads delete") return delete_person(call, given);
  return set_archived(call, given, request["command"] == "leads archive");
}

}  // namespace sounding::leads
