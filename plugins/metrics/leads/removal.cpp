#include "removal.hpp"

#include "people.hpp"
#include "threads.hpp"

#include <algorithm>
#include <ranges>
#include <set>

namespace sounding::leads {
namespace {

using Ids = std::set<std::string>;

/// One run's copy of a note or a comment.
struct Copy {
  Record record() const {
    return {.kind = lead.identity.kind,
            .id = lead.identity.id,
            .text = lead.text,
            .details = details,
            .output_id = lead.output_id};
  }

  Lead lead;
  std::string details;
  bool is_ok = false;
  bool goes = false;
};

using Collections = std::map<std::string, std::vector<Copy>>;

Threads threads_without_those_that_go(const std::vector<Copy>& copies) {
  Threads threads;
  for (const Copy& copy : copies) {
    if (copy.is_ok && !copy.goes) threads.add(copy.record());
  }
  return threads;
}

Collections read_collections(Call call) {
  Collections collections;
  call.each_earlier("#record", {}, [&](std::string_view run, const Record& record) {
    if (record.query.empty() || record.kind != "answer") {
      collections[std::string(run)].push_back(
          {read_lead(record), std::string(record.details), record.is_ok()});
    }
    return true;
  });
  const People people(call);
  for (std::vector<Copy>& copies : collections | std::views::values) {
    const Threads threads = threads_without_those_that_go(copies);
    for (Copy& copy : copies) {
      threads.place(copy.lead);
      copy.lead.person_id = people.id_of(copy.lead);
    }
  }
  return collections;
}

auto all_copies(Collections& collections) {
  return collections | std::views::values | std::views::join;
}

/// Marks the posts of these people, and then each other copy of such a post, which may be a search
/// result that names no author. Gives the posts' ids.
Ids mark_posts(Collections& collections, const Ids& ids) {
  const auto page_of = [](const Identity& post) {
    return post.parent_id.empty() && !post.page.empty() ? post.id + '\n' + post.page : "";
  };
  Ids posts;
  Ids pages;
  for (const Copy& copy : all_copies(collections)) {
    if (!ids.contains(copy.lead.person_id) && !ids.contains(copy.lead.lead_id)) continue;
    posts.insert(copy.lead.lead_id);
    pages.insert(page_of(copy.lead.identity));
  }
  pages.erase("");
  for (Copy& copy : all_copies(collections))
    copy.goes = posts.contains(copy.lead.lead_id) || pages.contains(page_of(copy.lead.identity));
  return posts;
}

/// What others' comments took from a note that goes, so that they keep their states and links.
void add_amendments(const std::string& run, const std::vector<Copy>& copies, Json& amended) {
  const Threads threads = threads_without_those_that_go(copies);
  for (const Copy& copy : copies) {
    if (copy.goes || !copy.is_ok) continue;
    Lead after = read_lead(copy.record());
    threads.place(after);
    Json details;
    if (after.lead_id != copy.lead.lead_id) details["fields"][kept_lead_id] = copy.lead.lead_id;
    if (after.link != copy.lead.link) details["source_url"] = copy.lead.link;
    if (details.is_null()) continue;
    amended.push_back({{"run", run}, {"output_id", copy.lead.output_id}, {"details", details}});
  }
}

/// By the list or, for one who is only in archived analyses or was ruled out, by their posts.
std::optional<Person> person_meant(const std::string& id, const LeadList& list,
                                   Collections& collections) {
  for (const Person& person : list.people) {
    if (std::ranges::count(person.keys(), id) > 0) return person;
  }
  for (const Copy& copy : all_copies(collections)) {
    if (copy.lead.lead_id == id || copy.lead.person_id == id)
      return Person{copy.lead.person_id, copy.lead.author};
  }
  return std::nullopt;
}

/// Also those of an id that they were known by before, unless someone else in the list has it.
Ids remark_keys(Call call, const Person& person, const Ids& own, const LeadList& list) {
  const auto is_own = [&](const std::string& id) { return own.contains(id); };
  const FollowUps follow_ups(call);
  Ids keys;
  for (const auto& [key, follow_up] : follow_ups.by_key()) {
    if (is_own(key) || follow_up.person_id == person.id ||
        (key == follow_up.person_id && std::ranges::any_of(follow_up.lead_ids, is_own)))
      keys.insert(key);
  }
  for (const Person& other : list.people) {
    if (other.id == person.id) continue;
    for (const std::string& key : other.keys()) keys.erase(key);
  }
  return keys;
}

}  // namespace

std::optional<Removal> removal_of(Call call, const std::string& id) {
  const LeadList list = read_list(call);
  Collections collections = read_collections(call);
  const std::optional<Person> person = person_meant(id, list, collections);
  if (!person) return std::nullopt;
  const std::vector<std::string> keys = person->keys();
  Ids own(keys.begin(), keys.end());
  const Ids posts = mark_posts(collections, own);
  own.insert(posts.begin(), posts.end());

  Json records = Json::array();
  Json amended = Json::array();
  for (const auto& [run, copies] : collections) {
    if (std::ranges::none_of(copies, &Copy::goes)) continue;
    for (const Copy& copy : copies) {
      if (copy.goes) records.push_back({{"run", run}, {"output_id", copy.lead.output_id}});
    }
    add_amendments(run, copies, amended);
  }
  return Removal{person->id,
                 person->who,
                 posts.size(),
                 {{"records", records},
                  {"amended", amended},
                  {"keys", remark_keys(call, *person, own, list)}}};
}

}  // namespace sounding::leads
