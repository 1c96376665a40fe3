#include "keyword_judge.hpp"

#include "near_names.hpp"

#include <algorithm>
#include <utility>

namespace sounding::brand {

KeywordJudge::KeywordJudge(std::vector<Brand> brands, std::vector<Dimension> dimensions)
    : brands_(std::move(brands)),
      dimensions_(std::move(dimensions)),
      near_names_(near_names(brands_.at(target))),
      matcher_(brands_),
      near_matcher_(near_names_),
      dimension_finder_(dimensions_),
      spans_(brands_.size()) {}

RawJson KeywordJudge::judge(std::string_view query, std::string_view text) {
  const bool branded = names_target(query);
  prose_.read(text);
  const Matches& matches = matcher_.find(prose_.letters());
  group_by_brand(matches.mentions);

  json_.clear();
  json_.begin_object();
  write_target();
  write_dimensions(matches.mentions);
  write_brands();
  json_.member("branded", branded);
  write_doubts(matches.doubts);
  if (spans_[target].empty()) write_near_matches(matches.mentions);
  json_.end_object();
  return {json_.text()};
}

bool KeywordJudge::names_target(std::string_view query) {
  prose_.read(query);
  const std::vector<Mention>& mentions = matcher_.find(prose_.letters()).mentions;
  return std::ranges::find(mentions, target, &Mention::brand) != mentions.end();
}

void KeywordJudge::group_by_brand(const std::vector<Mention>& mentions) {
  for (const std::uint32_t brand : named_) spans_[brand].clear();
  named_.clear();
  for (const Mention& mention : mentions) {
    if (spans_[mention.brand].empty()) named_.push_back(mention.brand);
    spans_[mention.brand].push_back(prose_.span_of(mention.range));
  }
}

void KeywordJudge::write_target() {
  const std::vector<prose::Span>& spans = spans_[target];
  json_.member("mentioned", !spans.empty()).member("mention_count", spans.size());
  if (spans.empty()) {
    json_.member("first_position", nullptr).member("rank", nullptr);
  } else {
    json_.member("first_position", spans.front().begin)
        .member("rank", std::ranges::find(named_, target) - named_.begin() + 1);
  }
}

void KeywordJudge::write_dimensions(const std::vector<Mention>& mentions) {
  const std::vector<bool>& said = dimension_finder_.find(prose_, mentions, target);
  json_.key("dimensions").begin_array();
  for (std::size_t index = 0; index < dimensions_.size(); ++index) {
    if (said[index]) json_.value(dimensions_[index].name);
  }
  json_.end_array();
}

void KeywordJudge::write_brands() {
  json_.key("brands").begin_array();
  for (const std::uint32_t brand : named_) {
    const std::vector<prose::Span>& spans = spans_[brand];
    json_.begin_object()
        .member("name", brands_[brand].name)
        .member("count", spans.size())
        .member("first_position", spans.front().begin);
    json_.key("spans").begin_array();
    for (const prose::Span span : spans) write_span(span);
    json_.end_array().end_object();
  }
  json_.end_array();
}

void KeywordJudge::write_doubts(const std::vector<Doubt>& doubts) {
  if (doubts.empty()) return;
  json_.key("doubtful").begin_array();
  for (const auto& [hit, counted] : doubts) {
    json_.begin_object().member("name", brands_[hit.brand].name).key("span");
    write_span(prose_.span_of(hit.range));
    json_.member("counted", counted).end_object();
  }
  json_.end_array();
}

/// Parts of the target's names that occur, other than inside a competitor's name.
void KeywordJudge::write_near_matches(const std::vector<Mention>& mentions) {
  if (near_names_.empty()) return;
  std::vector<std::string_view> found;
  auto mention = mentions.begin();
  for (const Mention& part : near_matcher_.find(prose_.letters()).mentions) {
    while (mention != mentions.end() && mention->range.end <= part.range.begin) ++mention;
    if (mention != mentions.end() && mention->range.overlaps(part.range)) continue;
    const std::string_view name = near_names_[part.brand].name;
    if (std::ranges::find(found, name) == found.end()) found.push_back(name);
  }
  if (!found.empty()) json_.member("near_matches", found);
}

void KeywordJudge::write_span(prose::Span span) {
  json_.begin_array().value(span.begin).value(span.end).end_array();
}

}  // namespace sounding::brand
