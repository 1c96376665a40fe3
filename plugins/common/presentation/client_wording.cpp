#include "client_wording.hpp"

#include <sounding/abi/presets.h>
#include <sounding/sentences.hpp>
#include <sounding/text.hpp>

#include <re2/re2.h>

#include <algorithm>
#include <vector>

namespace sounding::presentation {
namespace {

constexpr std::string_view rules_schema = R"({
  "type": "object", "additionalProperties": false,
  "properties": {
    "rewrite": {"type": "array", "items": {
      "type": "object", "additionalProperties": false, "required": ["find", "with"],
      "properties": {"find": {"type": "string"}, "with": {"type": "string"}}}},
    "drop": {"type": "array", "items": {"type": "string"}}}})";

using Pattern = std::unique_ptr<RE2>;

Pattern compiled(const std::string& pattern, const std::string& preset) {
  auto made = std::make_unique<RE2>(pattern, RE2::Quiet);
  if (made->ok()) return made;
  throw Error(Message("common_presentation.bad_pattern", "in {}, {} is no regular expression: {}",
                      preset, pattern, made->error()));
}

/// For a clause whose continuation is left out.
void end_with_a_stop(std::string& text) {
  static const RE2 latin(";$");
  static const RE2 chinese("；$");
  RE2::Replace(&text, latin, ".");
  RE2::Replace(&text, chinese, "。");
}

}  // namespace

struct ClientWording::Rules {
  std::vector<std::pair<Pattern, std::string>> rewrites;
  std::vector<Pattern> drops;
};

ClientWording::ClientWording(Call call) {
  sounding_view json{};
  call.check(call.function(SOUNDING_PRESETS, &sounding_presets::read)(
      call.abi(), to_abi("common/client-wording"), to_abi(rules_schema), &json));
  const Json presets = Json::parse(from_abi(json));
  const auto rules = std::make_shared<Rules>();
  for (const auto& [name, preset] : presets.items()) {
    for (const Json& rule : preset.value("rewrite", Json::array()))
      rules->rewrites.emplace_back(compiled(rule.at("find"), name), rule.value("with", ""));
    for (const Json& pattern : preset.value("drop", Json::array()))
      rules->drops.push_back(compiled(pattern, name));
  }
  rules_ = rules;
}

std::string ClientWording::of(std::string text) const {
  for (const auto& [pattern, words] : rules_->rewrites) RE2::GlobalReplace(&text, *pattern, words);
  std::string kept;
  std::size_t done = 0;
  for (const Sentence& sentence : sentences_of(text)) {
    const std::string words(sentence.text);
    const auto start = static_cast<std::size_t>(sentence.text.data() - text.data());
    const auto matches = [&](const Pattern& pattern) { return RE2::PartialMatch(words, *pattern); };
    if (std::ranges::any_of(rules_->drops, matches)) {
      end_with_a_stop(kept);
    } else {
      kept.append(text, done, start - done).append(words);
    }
    done = start + words.size();
  }
  return std::string(trimmed(kept));
}

}  // namespace sounding::presentation
