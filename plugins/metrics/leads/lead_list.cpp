#include "lead_list.hpp"

#include "lead.hpp"
#include "people.hpp"

#include <algorithm>
#include <ranges>
#include <set>

namespace sounding::leads {
namespace {

/// Takes in the analyses' tables, the newest first.
class ListBuilder {
 public:
  void add(std::string_view run, Json details) {
    ++list_.runs;
    const Json origin = {{"run_id", run}, {"judge", details["judge"]}};
    Json& tables = details["findings"]["tables"];
    const std::string brief = tables.empty() ? "" : text_at(tables.front(), "first_brief");
    for (Json& table : tables) {
      if (!add_table(table, origin, details.value("collected_at", ""), brief)) {
        ++list_.runs_left_out;
        return;
      }
    }
  }

  /// Those who are followed up must not come back from an archived analysis as leads no longer.
  void add_archived(const Json& details) {
    for (const Json& table : details.at("findings").at("tables")) {
      const Json& columns = table.at("columns");
      const auto column = std::ranges::find_if(
          columns, [](const Json& each) { return each.at("id") == "lead_id"; });
      if (column == columns.end()) continue;
      for (const Json& row : table.at("rows"))
        archived_posts_.insert(row.at(column - columns.begin()).get<std::string>());
    }
  }

  LeadList finish(const FollowUps& follow_ups) && {
    std::vector<Post*> shown;
    for (Post& post : posts_ | std::views::values) {
      if (!post.cells.is_null()) shown.push_back(&post);
    }
    std::ranges::sort(shown, {}, &Post::place);
    std::map<std::string, std::size_t> places;
    for (Post* post : shown) {
      const auto [at, is_new] = places.try_emplace(post->person_id, list_.people.size());
      if (is_new) list_.people.push_back({.id = post->person_id});
      Person& person = list_.people[at->second];
      if (person.who.empty()) person.who = text_at(post->cells, "who");
      post->cells["person_id"] = post->person_id;
      post->cells["first_seen"] = post->first_seen;
      post->cells["is_current"] = post->is_current;
      person.leads.push_back(std::move(post->cells));
    }
    for (Person& person : list_.people) settle(person, follow_ups);
    std::erase_if(list_.people, [](const Person& person) {
      return person.leads.empty() && person.follow_up.revision == 0;
    });
    add_those_with_no_lead(follow_ups, places);
    return std::move(list_);
  }

 private:
  struct Post {
    /// Whether no newer analysis has spoken for this brief. Any brief replaces none.
    bool is_decided_by(const std::string& brief) {
      return (briefs.empty() || !brief.empty()) && briefs.insert(brief).second;
    }

    std::set<std::string> briefs;  ///< By their first versions, so that a revision replaces.
    bool is_current = false;
    Json cells;  ///< Of its newest row as a lead, and a current one if there is any.
    std::string person_id;
    std::string first_seen;
    std::pair<std::size_t, std::size_t> place;  ///< Of its oldest such row: the run's, and its own.
  };

  bool add_table(Json& table, const Json& origin, const std::string& collected_at,
                 const std::string& brief) {
    std::vector<std::string> columns;
    for (const Json& column : table["columns"]) columns.push_back(column.at("id"));
    const auto place_of = [&](const char* id) {
      return static_cast<std::size_t>(std::ranges::find(columns, id) - columns.begin());
    };
    const std::size_t lead_id = place_of("lead_id");
    const std::size_t person_id = place_of("person_id");
    if (lead_id == columns.size()) return false;
    const bool has_leads = table["id"] == "leads";
    std::size_t index = 0;
    for (Json& row : table["rows"]) {
      Post& post = posts_[row[lead_id].get<std::string>()];
      const bool decides = post.is_decided_by(brief);
      if (!has_leads) continue;
      if (decides && !std::exchange(post.is_current, true)) post.cells = nullptr;
      const std::string person = row.at(person_id);
      if (post.person_id.empty() || known_by(person) < known_by(post.person_id))
        post.person_id = person;
      if (post.first_seen.empty() || collected_at < post.first_seen) post.first_seen = collected_at;
      post.place = {list_.runs, index++};
      if (!post.cells.is_null()) continue;
      post.cells = origin;
      for (std::size_t cell = 0; cell < columns.size(); ++cell)
        post.cells[columns[cell]] = std::move(row[cell]);
    }
    return true;
  }

  static void settle(Person& person, const FollowUps& follow_ups) {
    person.follow_up = follow_ups.of(person.keys());
    for (Json& lead : person.leads) {
      for (const char* stale : {"state", "state_id", "note"}) lead.erase(stale);
    }
    if (person.follow_up.revision > 0) return;
    std::erase_if(person.leads, [](const Json& lead) { return lead["is_current"] == false; });
  }

  /// A correction takes a post out of every analysis's leads.
  void add_those_with_no_lead(const FollowUps& follow_ups,
                              const std::map<std::string, std::size_t>& listed) {
    const auto has_row = [&](const std::string& id) {
      const auto post = posts_.find(id);
      return post != posts_.end() && !post->second.person_id.empty();
    };
    const auto is_put_away = [&](const std::string& id) {
      return archived_posts_.contains(id) && !posts_.contains(id);
    };
    for (const auto& [key, own] : follow_ups.by_key()) {
      if (key != own.person_id || listed.contains(key)) continue;
      Person person{key, own.who, {}, own};
      // They may have been known by another id since.
      person.follow_up = follow_ups.of(person.keys());
      const FollowUp& latest = person.follow_up;
      if (latest.person_id != key || latest.is_untouched() ||
          std::ranges::any_of(latest.lead_ids, has_row) ||
          (!latest.is_archived && std::ranges::any_of(latest.lead_ids, is_put_away)))
        continue;
      list_.people.push_back(std::move(person));
    }
  }

  LeadList list_;
  std::map<std::string, Post> posts_;  ///< By `lead_id`.
  std::set<std::string> archived_posts_;
};

}  // namespace

std::vector<std::string> Person::keys() const {
  std::vector<std::string> all{id};
  for (const Json& lead : leads) all.push_back(lead.at("lead_id"));
  if (leads.empty()) all.insert(all.end(), follow_up.lead_ids.begin(), follow_up.lead_ids.end());
  return all;
}

LeadList read_list(Call call) {
  ListBuilder builder;
  call.each_earlier("#findings", {}, [&](std::string_view run, const Record& record) {
    builder.add(run, Json::parse(record.details));
    return true;
  });
  call.each_earlier("#archived", {}, [&](std::string_view /*run*/, const Record& record) {
    builder.add_archived(Json::parse(record.details));
    return true;
  });
  return std::move(builder).finish(FollowUps(call));
}

}  // namespace sounding::leads
