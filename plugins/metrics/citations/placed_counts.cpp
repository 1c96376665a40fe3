#include "placed_counts.hpp"

#include "common/basics/edit_distance.hpp"

#include <sounding/code_points.hpp>

namespace sounding::citing {
namespace {

constexpr std::size_t most_unmet_notices = 10;

std::u32string letters_of(std::string_view text) {
  const std::string plain = bare(shortened(text));
  std::u32string letters;
  for (std::size_t at = 0; at < plain.size();) letters += next_code_point(plain, at);
  return letters;
}

std::string nearest_question(std::string_view typed, const Askings& askings) {
  const std::u32string wanted = letters_of(typed);
  std::pair<double, std::string> best{2, ""};
  const auto weigh = [&](const std::string& text, const std::string& shown) {
    const std::u32string letters = letters_of(text);
    const auto edits = static_cast<double>(edits_between<char32_t>(wanted, letters));
    const double share = edits / static_cast<double>(std::max(wanted.size(), letters.size()));
    if (share < best.first) best = {share, shown};
  };
  for (const auto& [id, text] : askings.questions) {
    weigh(text, text);
    weigh(id, fmt::format("{}: {}", id, text));
  }
  return shortened(best.second);
}

}  // namespace

PlacedCounts::PlacedCounts(const PlacedList& list) {
  std::map<Aim, std::size_t> aims;
  for (const Article& article : list.articles) {
    const auto [aim, is_new] = aims.try_emplace(article.aim, aims.size());
    by_page_[article.page] = articles.size();
    articles.push_back({&article, aim->second, article.title});
    if (!is_new) continue;
    for (const std::string& question : article.aim.questions) {
      targets_.try_emplace(bare(question), Target{question})
          .first->second.aims.push_back(aim->second);
    }
    for (const std::string& tag : article.aim.tags) {
      targets_.try_emplace(tag_key(tag), Target{tag, true})
          .first->second.aims.push_back(aim->second);
    }
  }
  on_target_.resize(aims.size());
}

std::vector<bool> PlacedCounts::aims_of(const Record& record, const Answer& answer) {
  std::vector<bool> is_aimed_at(on_target_.size());
  if (targets_.empty()) return is_aimed_at;
  Texts keys{bare(record.query), bare(record.id)};
  for (const auto& [name, value] : answer.tags) keys.push_back(bare(name) + '=' + bare(value));
  for (const std::string& key : keys) {
    const auto target = targets_.find(key);
    if (target == targets_.end()) continue;
    target->second.is_met = true;
    for (const std::size_t aim : target->second.aims) is_aimed_at[aim] = true;
  }
  return is_aimed_at;
}

void PlacedCounts::add(const Record& record, const Answer& answer, const Counted& counted,
                       Asking asking, Tally& tally) {
  if (articles.empty()) return;
  const std::vector<bool> is_aimed_at = aims_of(record, answer);
  for (const Citation& citation : counted.citations) {
    const auto place = by_page_.find(citation.place.page);
    if (place == by_page_.end()) continue;
    OfArticle& counts = articles[place->second];
    if (counts.title.empty()) counts.title = shortened(citation.title);
    counts.cited.add(asking);
    if (!counted.in_watched) continue;
    (is_aimed_at[counts.aim] ? counts.in_rates.on_target : counts.in_rates.off_target)
        .add(asking.question);
  }
  if (!counted.in_watched) return;
  answers.add(asking.question);
  for (std::size_t aim = 0; aim < on_target_.size(); ++aim) {
    if (is_aimed_at[aim]) on_target_[aim].add(asking.question);
    tally.add_facet(is_aimed_at[aim] ? facet::on_target : facet::off_target, aim_key(aim));
  }
}

Divided PlacedCounts::answers_for(const OfArticle& counts) const {
  Divided divided{on_target_[counts.aim]};
  for (const auto& [question, all] : answers.by_question()) {
    const std::int64_t rest = all - divided.on_target.of(question);
    if (rest > 0) divided.off_target.add(question, rest);
  }
  return divided;
}

std::vector<Phrase> PlacedCounts::notices(const Askings& askings) const {
  std::vector<Phrase> said;
  std::size_t unmet = 0;
  for (const auto& [key, target] : targets_) {
    if (target.is_met || askings.questions.empty() || ++unmet > most_unmet_notices) continue;
    said.push_back(
        target.is_tag
            ? phrase("A placed article is aimed at the tag \"{}\", which no answered question has.",
                     "已投放文章的目标标签“{}”不属于任何已有回答的问题。", target.typed)
            : phrase("A placed article is aimed at \"{}\", which matches no answered question. The "
                     "nearest is \"{}\".",
                     "已投放文章的目标问题“{}”与已有回答的问题都对不上，最接近的是“{}”。",
                     target.typed, nearest_question(target.typed, askings)));
  }
  if (unmet > most_unmet_notices) {
    said.push_back(phrase("{} more targets of placed articles match no answered question.",
                          "已投放文章另有 {} 个目标问题或标签对不上。",
                          unmet - most_unmet_notices));
  }
  return said;
}

}  // namespace sounding::citing
