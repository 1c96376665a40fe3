#include "lead.hpp"

#include <sounding/digest.hpp>

#include <map>
#include <set>

namespace sounding::leads {
namespace {

Identity identity_of(const Record& record, const Json& details) {
  const std::string link = text_at(details, "source_url");
  const bool names_post = link.find(record.id) < link.find('?');
  return {.kind = std::string(record.kind),
          .id = std::string(record.id),
          .parent_id = text_at(details, "parent_id"),
          .first_line = std::string(record.text.substr(0, record.text.find('\n'))),
          .page = names_post ? link.substr(0, link.find('?')) : link};
}

}  // namespace

bool Identity::is_same_post(const Identity& other) const {
  return kind == other.kind && id == other.id && parent_id == other.parent_id &&
         (first_line == other.first_line || (!page.empty() && page == other.page));
}

Lead read_lead(const Record& record) {
  const Json details = Json::parse(record.details);
  return {.identity = identity_of(record, details),
          .output_id = std::string(record.output_id),
          .text = std::string(record.text),
          .author = field_of(details, "author"),
          .author_id = field_of(details, "author_id"),
          .ip_location = field_of(details, "ip_location"),
          .date = field_of(details, "date"),
          .collected_at = text_at(details, "collected_at"),
          .link = text_at(details, "source_url"),
          .result = record.verdict.empty() ? Json() : Json::parse(record.verdict),
          .review = record.review.empty() ? Json() : Json::parse(record.review),
          .lead_id = field_of(details, kept_lead_id)};
}

std::string text_at(const Json& object, const char* name) {
  const auto found = object.find(name);
  if (found == object.end() || found->is_null()) return "";
  return found->is_string() ? found->get<std::string>() : dump(*found);
}

std::string field_of(const Json& details, const char* name) {
  for (const char* place : {"fields", "tags"}) {
    std::string text = details.contains(place) ? text_at(details[place], name) : "";
    if (!text.empty()) return text;
  }
  return "";
}

std::string key_of(std::string_view prefix, std::initializer_list<std::string_view> parts) {
  std::string all;
  for (const std::string_view part : parts) all.append(part) += '\0';
  return std::string(prefix) + sha256(all).substr(0, 14);
}

void look_back(Call call, std::vector<Lead>& leads) {
  std::multimap<std::string_view, Lead*> by_id;
  std::set<std::string> kinds;
  for (Lead& lead : leads) {
    by_id.emplace(lead.identity.id, &lead);
    kinds.insert(lead.identity.kind);
  }
  for (const std::string& kind : kinds) {
    call.each_earlier(kind, {}, [&](std::string_view run, const Record& record) {
      for (auto [at, end] = by_id.equal_range(record.id); at != end; ++at) {
        Lead& lead = *at->second;
        if (lead.seen_in.empty() &&
            lead.identity.is_same_post(identity_of(record, Json::parse(record.details)))) {
          lead.seen_in = run;
        }
      }
      return true;
    });
  }
}

}  // namespace sounding::leads
