#include "workspace/summary.hpp"

#include "base/json_values.hpp"

#include <map>

namespace sounding {

Json summarise(const Run& run, const std::vector<Count>& counts) {
  const Json zeros = {{"planned", 0},   {"succeeded", 0}, {"refused", 0},
                      {"truncated", 0}, {"failed", 0},    {"pending", 0}};
  Json total = zeros;
  Json platforms = Json::array();
  std::map<std::string, std::size_t> rows;
  for (const Count& count : counts) {
    const auto [row, is_new] = rows.emplace(count.platform, platforms.size());
    if (is_new) platforms.emplace_back(Json{{"name", count.platform}}).update(zeros);
    for (Json* sums : {&total, &platforms[row->second]}) {
      for (const std::string& key :
           {std::string("planned"), count.status == "ok" ? "succeeded" : count.status}) {
        (*sums)[key] = sums->at(key).get<std::int64_t>() + count.count;
      }
    }
  }
  return {{"run_id", run.id},
          {"experiment", run.experiment},
          {"client", text_or_null(run.client)},
          {"started_at", run.started_at},
          {"rejudge_of", run.collection == run.key ? Json() : Json(run.collection_id)},
          {"summary", total},
          {"platforms", platforms}};
}

}  // namespace sounding
