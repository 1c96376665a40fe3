#include "commands.hpp"

#include "coverage.hpp"
#include "note_paths.hpp"
#include "ranking.hpp"
#include "running.hpp"
#include "wording.hpp"

#include <algorithm>
#include <tuple>

namespace sounding::path {
namespace {

void declare_version(Fields& field) {
  std::string version;
  field("version", version, "NAME@HASH, or a name that only one version has.")
      .required()
      .positional();
}

void declare_run(Fields& field) {
  Values values;
  bool window = false;
  bool headless = false;
  declare_version(field);
  field("param", values, "A value for one of the path's parameters.");
  field("window", window, "Waits for you at a login wall or a check, also with no terminal.");
  field("headless", headless, "Uses no window, which some sites refuse.");
}

void declare_site(Fields& field) {
  std::string site;
  field("site", site, "Only this site's.");
}

std::vector<Version> versions_asked_for(Call call, const Json& request) {
  std::vector<Version> versions = Library(call).all();
  std::erase_if(versions, [&](const Version& each) {
    return request.contains("site") && request["site"] != each.path.site;
  });
  return versions;
}

Json add(Call call, const Json& request) {
  try {
    check_path(request["file"]);
  } catch (const Failure& mistake) {
    throw bad_param("/file" + mistake.param, mistake.message);
  }
  const Values learned_with = request.value("learned_with", Values());
  read_path(request["file"]).check_values(learned_with, "/learned_with", true);
  return freeze(call, request["file"], {request.value("parent", ""), learned_with});
}

Json list(Call call, const Json& request) {
  Json summaries = Json::array();
  const Json field_names = read_field_names(call);
  for (const Version& version : versions_asked_for(call, request)) {
    const Site site = read_site(call, version.path.site);
    summaries.emplace_back(version.summary())
        .update({{"site_title", site.title},
                 {"is_demo", !site.demo_origin.empty()},
                 {"for_notes", translated(call, use_for_notes(version.path, field_names))}});
  }
  return {{"versions", summaries}, {"text", list_text(call, summaries)}};
}

void gather_acts(const std::vector<Step>& steps, std::size_t times, Json& acts) {
  for (const Step& step : steps) {
    gather_acts(step.steps, step.amount, acts);
    if (!step.replies.more.is_null()) {
      acts.push_back({{"step", step.number},
                      {"action", "click"},
                      {"target", step.replies.more},
                      {"text", ""},
                      {"optional", true},
                      {"at_most", times * step.amount * step.replies.limit}});
    }
    if (step.reads() || step.action == Action::wait || step.action == Action::seek ||
        step.action == Action::each)
      continue;
    acts.push_back({{"step", step.number},
                    {"action", step.name()},
                    {"target", step.target},
                    {"text", step.text},
                    {"optional", step.is_optional},
                    {"at_most", times}});
  }
}

Json show(Call call, const Json& request) {
  const Version version = Library(call).find(request["version"]);
  Json acts = Json::array();
  gather_acts(version.path.steps, 1, acts);
  Json result = version.summary();
  result.update({{"path", version.document},
                 {"acts", acts},
                 {"learned_with", version.provenance.learned_with},
                 {"evidence", translated(call, version.provenance.evidence)},
                 {"history", translated(call, version.history)},
                 {"text", show_text(call, version)}});
  return result;
}

Json feedback(Call call, const Json& request) {
  Version version = Library(call).find(request["version"]);
  const bool is_problem = request.value("problem", false);
  Json event = {{"event", "feedback"},
                {"note", without_tokens(request.value("note", ""))},
                {"problem", is_problem}};
  if (is_problem) event["status"] = Standing::under_review;
  Library(call).append(version, event);
  Json result = version.summary();
  result.update(
      {{"history", translated(call, version.history)}, {"text", heading_text(call, version)}});
  return result;
}

Json recall(Call call, const Json& request) {
  const std::vector<Version> versions = versions_asked_for(call, request);
  std::vector<std::string> texts;
  texts.reserve(versions.size());
  for (const Version& each : versions)
    texts.push_back(each.path.description + ' ' + each.path.name);
  const std::vector<double> scores = bm25(request["words"], texts);

  std::vector<std::size_t> order;
  for (std::size_t index = 0; index < versions.size(); ++index) {
    if (scores[index] > 0) order.push_back(index);
  }
  std::ranges::sort(order, std::greater(), [&](std::size_t index) {
    const Standing status = versions[index].status();
    return std::tuple(status != Standing::under_review, scores[index], status == Standing::verified,
                      index);
  });
  order.resize(std::min<std::size_t>(order.size(), request["limit"]));

  Json matches = Json::array();
  for (const std::size_t index : order)
    matches.emplace_back(versions[index].summary())["score"] = scores[index];
  Json result = matches.empty() ? Json{{"version", nullptr}, {"failed", true}} : matches.front();
  result.update({{"matches", matches}, {"text", list_text(call, matches)}});
  return result;
}

Json coverage(Call call, const Json& request) {
  for (const char* state : {"seen", "blocked"}) {
    if (!request.contains(state)) continue;
    if (!request.contains("site"))
      throw bad_param("/site", Message("source_path.site_needed", "say which site, with --site"));
    note_coverage(call, {.site = request["site"],
                         .feature = request[state],
                         .state = Json(state).get<Coverage>(),
                         .note = request.value("note", "")});
  }
  const std::vector<Version> versions = Library(call).all();
  std::set<std::string> names;
  for (const auto& [name, site] : read_sites(call)) names.insert(name);
  for (const std::string& name : sighted_sites(call)) names.insert(name);
  for (const Version& version : versions) names.insert(version.path.site);

  Json sites = Json::array();
  for (const std::string& name : names) {
    if (request.value("site", name) == name)
      sites.push_back(coverage_of(call, read_site(call, name), versions));
  }
  if (sites.empty())
    throw bad_param("/site", Message("source_path.unknown_site", "nothing is known of that site"));
  return {{"sites", translated(call, sites)}, {"text", coverage_text(call, sites)}};
}

struct Offer {
  const char* name;
  const char* summary;
  Json (*obey)(Call call, const Json& request);
  void (*declare)(Fields& field);
  bool only_reads = false;
};

constexpr bool is_only_reading = true;

// English only: the catalog has a command's words by its name.
const std::vector<Offer> offers{
    {"path add", "Check a path's file, and freeze it as a version", add,
     [](Fields& field) {
       Json file;
       std::string parent;
       Values values;
       field("file", file, "The path.").required().positional().document({{"type", "object"}});
       field("parent", parent, "The version that it revises. By default, the newest of its name.");
       field("learned_with", values, "A value that it was written for, and is not verified by.");
     }},
    {"path list", "List the versions", list, declare_site, is_only_reading},
    {"path show", "Show every click and fill of a version, and its history", show, declare_version,
     is_only_reading},
    {"path run", "Replay a version", run_version, declare_run},
    {"path verify", "Replay a version with other values, watching the site before and after",
     verify_version,
     [](Fields& field) {
       std::string account;
       std::optional<double> seconds;
       declare_run(field);
       field("account", account, "Confirms whose account is logged in.").with("minLength", 1);
       field("observe_s", seconds, "How long to watch afterwards: 60, or 1 on loopback.")
           .at_least(0)
           .at_most(900);
     }},
    {"path feedback", "Add a later observation to a version's history", feedback,
     [](Fields& field) {
       std::string note;
       bool problem = false;
       declare_version(field);
       field("note", note, "What was observed.").required().positional().with("minLength", 1);
       field("problem", problem, "Puts the version under review.");
     }},
    {"path recall", "Find the version that does what you describe", recall,
     [](Fields& field) {
       std::string words;
       int limit = 5;
       field("words", words, "What it should do.").required().positional().with("minLength", 1);
       declare_site(field);
       field("limit", limit, "How many matches to give.").at_least(1);
     },
     is_only_reading},
    {"path coverage", "Show which of a site's features are seen, learned and verified", coverage,
     [](Fields& field) {
       std::string text;
       declare_site(field);
       field("seen", text, "Notes that you have seen this feature's entrance.")
           .with("x-acts", true);
       field("blocked", text, "Notes that the site keeps you from this feature.")
           .with("x-acts", true);
       field("note", text, "Words to keep with either.").with("x-acts", true);
     },
     is_only_reading}};

}  // namespace

std::vector<Command> version_commands() {
  std::vector<Command> commands;
  for (const Offer& offer : offers) {
    Fields fields;
    offer.declare(fields);
    commands.push_back({.name = offer.name,
                        .summary = offer.summary,
                        .arguments = fields.schema(),
                        .only_reads = offer.only_reads});
  }
  return commands;
}

Json obey_about_versions(Call call, const Json& request) {
  for (const Offer& offer : offers) {
    if (request["command"] == offer.name) return offer.obey(call, request);
  }
  return {};
}

}  // namespace sounding::path
