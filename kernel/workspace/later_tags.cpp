#include "workspace/later_tags.hpp"

#include "base/text.hpp"
#include "config/experiment.hpp"
#include "workspace/series.hpp"

#include <map>

namespace sounding {
namespace {

bool says_nothing(const Json& value) { return value.is_null() || value == ""; }

/// The tags of a dataset, by question.
class TagTable {
 public:
  explicit TagTable(const Json& questions) {
    for (const Json& question : questions) {
      if (Json tags = tags_of(question); !tags.empty())
        tags_.emplace(bare_wording(question.value("query", "")), std::move(tags));
    }
  }

  bool is_empty() const { return tags_.empty(); }

  /// Adds to a question's or a record's `tags` those that it has not, and says whether it did.
  bool complete(Json& holder, std::string_view query, const Json& own) const {
    const auto found = tags_.find(bare_wording(query));
    if (found == tags_.end() || !holder.value("tags", Json::object()).is_object()) return false;
    bool has_gained = false;
    for (const auto& [name, value] : found->second.items()) {
      if (says_nothing(value) || !says_nothing(own.value(name, Json()))) continue;
      holder["tags"][name] = value;
      has_gained = true;
    }
    return has_gained;
  }

 private:
  std::map<std::string, Json> tags_;
};

void add_from(const TagTable& table, Ledger& ledger, const Run& collection) {
  std::vector<std::pair<Key, std::string>> changed;
  ledger.each_record(collection, "", [&](const JudgedRecord& each) {
    if (each.record.query.empty()) return true;
    Json details = Json::parse(each.record.details);
    if (table.complete(details, each.record.query, details.value("tags", Json::object())))
      changed.emplace_back(each.key, dump(details));
    return true;
  });
  if (changed.empty()) return;
  Json questions = Json::parse(ledger.document(collection.collection, "questions"));
  for (Json& question : questions)
    table.complete(question, question.value("query", ""), tags_of(question));
  ledger.transaction([&] {
    for (const auto& [record, details] : changed) ledger.set_details(record, details);
    ledger.put_document(collection.collection, "questions", dump(questions));
    ledger.outdate_judgings(collection.collection);
  });
}

}  // namespace

void add_tags(Ledger& ledger, const Run& collection, const Json& questions) {
  const TagTable table(questions);
  if (!table.is_empty()) add_from(table, ledger, collection);
}

void add_tags_to_earlier(Ledger& ledger, const Run& run, const Json& questions) {
  const std::vector<Point> points = ledger.points_of(run.key);
  const TagTable table(points.empty() ? Json() : questions);
  if (table.is_empty()) return;
  std::vector<Collected> series = series_up_to(ledger, points.front());
  series.pop_back();
  // The collection before has then handed the same tags on.
  if (series.empty() ||
      ledger.document(series.back().point.run.collection, "questions") == dump(questions))
    return;
  for (const Collected& earlier : series) add_from(table, ledger, earlier.point.run);
}

}  // namespace sounding
