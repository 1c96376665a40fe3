#pragma once

#include "reply_verifier.hpp"

#include <sounding/call.hpp>
#include <sounding/record.hpp>
#include <sounding/task.hpp>

#include <string>
#include <vector>

namespace sounding::brand {

/// Turns a text into a verdict by asking a model and checking what it says.
/// Many calls are open at once, so what belongs to one text lives in its coroutine.
class ModelJudge {
 public:
  /// The first brand is the target.
  ModelJudge(std::string model, std::vector<Brand> brands, const Settings& settings,
             Vocabulary& vocabulary);

  Task<RawJson> judge(Call call, Record record);

 private:
  Task<std::string> ask(Call call, std::string message, std::string key,
                        std::size_t most_brands) const;

  std::string model_;
  ReplyVerifier verifier_;
};

}  // namespace sounding::brand
