#include "ledger/remarks.hpp"

#include <algorithm>

namespace sounding {
namespace {

constexpr std::string_view remark_prefix = "remark ";

std::string remark_name(std::string_view key) { return std::string(remark_prefix).append(key); }

/// Revisions tie only where two clients' runs have been joined.
bool is_later_remark(const Json& one, const Json& other) {
  return std::tie(one["revision"], one["changed_at"]) >
         std::tie(other["revision"], other["changed_at"]);
}

}  // namespace

std::map<std::string, Json, std::less<>> Remarks::of_client(const std::string& client) {
  const auto rows = ledger_.sql().query(
      "SELECT DISTINCT d.name, d.json FROM runs r CROSS JOIN documents d"
      " WHERE r.client = ? AND d.run = r.key AND d.name > 'remark ' AND d.name < 'remark!'",
      client);
  std::map<std::string, Json, std::less<>> latest;
  while (rows->next()) {
    Json remark = Json::parse(rows->view(1));
    Json& known = latest[rows->text(0).substr(remark_prefix.size())];
    if (known.is_null() || is_later_remark(remark, known)) known = std::move(remark);
  }
  return latest;
}

void Remarks::copy_to(const Run& run, std::string_view findings) {
  ledger_.sql().lock("remarks");
  auto wanted = of_client(run.client);
  // One pass over what stands between quotes, however many remarks there are.
  for (std::size_t begin = 0, end = 0;
       !wanted.empty() && (end = findings.find('"', begin)) != std::string_view::npos;
       begin = end + 1) {
    const auto found = wanted.find(findings.substr(begin, end - begin));
    if (found == wanted.end()) continue;
    ledger_.put_document(run.key, remark_name(found->first), dump(found->second), run.expires_ms);
    wanted.erase(found);
  }
}

bool Remarks::put(const std::vector<Run>& runs, const std::vector<std::string>& keys,
                  const Json& value, std::int64_t based_on, const std::string& time,
                  Outdated what) {
  const std::string json =
      dump({{"revision", based_on + 1}, {"changed_at", time}, {"value", value}});
  const auto put_in = [&](const Run& run) {
    const std::string findings = ledger_.document(run.key, "findings");
    bool shows_it = !has_ended(run.state);  // It may have read the remarks already.
    for (const std::string& key : keys) {
      const bool is_in_table = findings.find(dump(key)) != std::string::npos;
      if (is_in_table || !ledger_.document(run.key, remark_name(key)).empty())
        ledger_.put_document(run.key, remark_name(key), json, run.expires_ms);
      shows_it = shows_it || is_in_table;
    }
    if (shows_it) ledger_.outdate(run.key, what);
  };
  bool is_current = false;
  ledger_.transaction([&] {
    ledger_.sql().lock("remarks");
    std::int64_t latest = 0;
    for (const auto& [key, remark] : of_client(runs.at(0).client)) {
      if (std::ranges::count(keys, key) > 0)
        latest = std::max(latest, remark["revision"].get<std::int64_t>());
    }
    is_current = latest == based_on;
    if (is_current) std::ranges::for_each(runs, put_in);
  });
  return is_current;
}

void Remarks::remove(const std::string& client, const std::string& key) {
  ledger_.sql().lock("remarks");
  const std::string name = remark_name(key);
  ledger_.sql().execute(
      "DELETE FROM documents WHERE name = ? AND run IN (SELECT key FROM runs WHERE client = ?)",
      name, client);
}

}  // namespace sounding
