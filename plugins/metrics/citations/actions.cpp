// Where to publish: the channels that are cited for rivals and not for the target.
#include "channel_tables.hpp"

#include <set>
#include <utility>

namespace sounding::citing {
namespace {

constexpr std::size_t most_actions = 5;
constexpr std::int64_t least_answers = 3;
constexpr std::size_t examples_shown = 2;
constexpr std::size_t questions_shown = 3;
constexpr std::size_t names_shown = 3;
constexpr double significance = 0.05;

struct Action {
  const Channel* channel;
  Estimate rivals_rate;
  Estimate target_rate;
  std::vector<std::size_t> questions;  ///< Those that it should move.
  bool is_clear = false;

  /// What the channel is at least worth, so that one question's repeats do not lead.
  auto worth() const {
    return std::pair(rivals_rate.interval ? rivals_rate.interval->low : 0,
                     channel->for_rivals.total());
  }

  std::string tag() const { return channel->site.key + "=yes"; }
};

bool is_a_gap(const Channel& channel) {
  const std::int64_t answers = channel.for_rivals.total();
  return answers >= least_answers && answers > channel.for_target.total();
}

/// An untracked rival may be the site itself.
bool is_named_as_a_rival(const Channel& channel) {
  return std::ranges::any_of(rivals_of(channel), [&](const std::string& rival) {
    return folded(rival) == folded(channel.name.en) || folded(rival) == folded(channel.name.zh);
  });
}

/// All the actions together aim at no more than `most` questions, so that the rest can be compared
/// with. Each in turn takes its next best question.
void leave_a_control(std::size_t most, std::vector<Action>& actions) {
  std::set<std::size_t> aimed_at;
  for (std::size_t rank = 0; rank < most; ++rank) {
    for (const Action& action : actions) {
      if (rank < action.questions.size() && aimed_at.size() < most)
        aimed_at.insert(action.questions[rank]);
    }
  }
  for (Action& action : actions)
    std::erase_if(action.questions, [&](std::size_t each) { return !aimed_at.contains(each); });
  std::erase_if(actions, [](const Action& action) { return action.questions.empty(); });
}

std::vector<Action> choose_actions(const ChannelStudy& study) {
  const ChannelCounts& counts = study.counts();
  const QuestionCounts whole = counts.answers.by_question();
  const QuestionCounts missed = counts.without_target.by_question();
  std::vector<Action> actions;
  double tests = 0;
  for (const auto* named : greatest_first(counts.channels.entries(), &Channel::weight)) {
    const Channel& channel = named->second;
    if (!channel.site.takes_outside_content()) continue;
    ++tests;
    if (!is_a_gap(channel) || is_named_as_a_rival(channel)) continue;
    // A question whose every answer names the target has nowhere to move.
    std::vector<std::size_t> questions = channel.for_rivals.questions(study.askings);
    std::erase_if(questions, [&](std::size_t question) { return missed.of(question) == 0; });
    if (questions.empty()) continue;
    actions.push_back({&channel, estimate_rate(study.call, channel.for_rivals.by_question(), whole),
                       estimate_rate(study.call, channel.for_target.by_question(), whole),
                       std::move(questions)});
  }
  std::ranges::stable_sort(actions, std::greater(), &Action::worth);
  actions.resize(std::min(actions.size(), most_actions));
  leave_a_control((whole.by_question().size() + 1) / 2, actions);
  for (Action& action : actions) {
    const Channel& channel = *action.channel;
    const Estimate lead = estimate_difference(study.call, channel.for_rivals.by_question(), whole,
                                              channel.for_target.by_question(), whole);
    action.is_clear = lead.p_value.value_or(1) * tests < significance;
  }
  return actions;
}

Phrase advice_for(const Channel& channel) {
  Phrase advice = channel.site.kind->advice;
  for (const auto language : {&Phrase::en, &Phrase::zh}) {
    constexpr std::string_view gap = "{site}";
    std::string& text = advice.*language;
    if (const std::size_t at = text.find(gap); at != std::string::npos)
      text.replace(at, gap.size(), channel.name.*language);
  }
  return advice;
}

/// Empty unless some kind was cited often enough to say.
Phrase commonest_page_kind(const Channel& channel, const ChannelCounts& counts) {
  const auto kinds = greatest_first(channel.page_kinds, &Example::answers);
  if (kinds.empty() || std::cmp_less(kinds.front()->second.answers, least_answers)) return {};
  return filled({"{} ({} of {} citations for a brand)", "{0}（{2} 次支撑品牌的引用中占 {1} 次）"},
                counts.page_kinds.at(kinds.front()->first).name, kinds.front()->second.answers,
                channel.supporting);
}

Phrase evidence_for(const Action& action, const ChannelStudy& study) {
  const Channel& channel = *action.channel;
  Texts rivals = rivals_of(channel);
  rivals.resize(std::min(rivals.size(), names_shown));
  const bool is_by_answer = channel.by_answer == channel.cited.total();
  const Phrase form =
      is_by_answer
          ? Phrase{"In {1} of {2} answers, or {3}, {0} is cited while rivals such as {4} are named "
                   "and {5} is not.",
                   "{2} 条回答中有 {1} 条引用了{0}，提到了{4}等竞品，却没有提到{5}，占 {3}。"}
          : Phrase{"In {1} of {2} answers, or {3}, {0} is cited for rivals such as {4} and not for {5}.",
                   "{2} 条回答中有 {1} 条引用{0}来支撑{4}等竞品，而没有支撑{5}，占 {3}。"};
  return filled(form, channel.name, channel.for_rivals.total(), study.counts().answers.total(),
                rate_in_words(action.rivals_rate), first_few(rivals, names_shown),
                study.channels.target());
}

Table empty_actions(const ChannelStudy& study) {
  Table table{"actions",
              {"Where to publish", "建议在哪里发布"},
              {{"action", {"Action", "行动"}}, {"quote", {"Evidence", "依据"}}}};
  table.form = "cards";
  table.placement = Placement::last;
  table.question_type = study.channels.question_type();
  table.note = phrase(
      "These channels take outside content, and at least {} answers cite each for rivals alone. "
      "That is an association, and no proof that publishing there changes the answers. To find "
      "out, compare the questions listed with the others, before and after.",
      "这些渠道接受外部内容，且各有至少 {} "
      "条回答只用它支撑竞品。这只是相关，并不证明在此发布就能改变回答。"
      "是否有效，要在发布前后把所列问题与其余问题对比才能知道。",
      least_answers);
  table.add_estimated(rivals_column(facet::channel));
  table.add_estimated(target_column(facet::channel));
  table.columns.insert(table.columns.end(),
                       {{"gap", {"Gap between the two", "两者的差距"}},
                        {"platforms", {"Assistants", "AI 平台"}},
                        {"page_kind", {"Pages cited most there", "该渠道常被引用的页面"}},
                        {"questions", {"Questions that it should move", "有望改善的问题"}}});
  for (std::size_t number = 1; number <= examples_shown; ++number) {
    table.columns.push_back(
        {fmt::format("example_{}", number), phrase("Example {}", "示例 {}", number)});
    table.columns.push_back(
        {fmt::format("example_{}_url", number), phrase("Link {}", "链接 {}", number), Unit::link});
  }
  table.columns.insert(
      table.columns.end(),
      {{.id = "basis", .label = {"Tied to brands", "对应品牌的依据"}, .role = Role::detail},
       {.id = "site", .label = {"Domain", "域名"}, .role = Role::detail},
       {.id = "tag",
        .label = {"Tag for its questions", "问题标签"},
        .role = Role::detail,
        .is_internal = true}});
  return table;
}

Json row_of(const Action& action, const ChannelStudy& study) {
  const Channel& channel = *action.channel;
  Json row = Json::array({advice_for(channel), evidence_for(action, study)});
  action.rivals_rate.add_to(row);
  action.target_rate.add_to(row);
  row.push_back(action.is_clear ? Phrase{"Clear", "明确"} : Phrase{"Not yet clear", "尚不明确"});
  row.push_back(first_few(channel.for_rivals.platforms(study.askings), names_shown));
  row.push_back(commonest_page_kind(channel, study.counts()));
  Texts questions;
  for (const std::size_t question : action.questions)
    questions.push_back(shortened(study.askings.questions[question].text));
  row.push_back(first_few(questions, questions_shown, {" / ", " / "}));
  const auto pages = greatest_first(channel.pages.entries(), &Example::answers);
  for (std::size_t at = 0; at < examples_shown; ++at) {
    const Example page = at < pages.size() ? pages[at]->second : Example();
    row.push_back(page.title);
    row.push_back(page.url);
  }
  row.push_back(basis_of(channel));
  row.push_back(channel.site.key);
  row.push_back(action.tag());
  return row;
}

Table questions_of(const std::vector<Action>& actions, const ChannelStudy& study) {
  Table table{"action_questions",
              {"Questions that each action should move", "各项行动对应的问题"},
              {{"question", {"Question", "问题"}},
               {.id = "id", .label = {"Id", "编号"}, .role = Role::detail},
               {"action", {"Action", "行动"}},
               {"for_rivals",
                {"Answers citing it for rivals alone", "只支撑竞品的回答"},
                Unit::count,
                Evidence{{std::string(facet::channel.for_rivals) + "{}"}}},
               {"tag", {"Tag", "标签"}}}};
  table.heading = {"Actions' questions", "行动对应的问题"};
  table.is_internal = true;
  table.placement = Placement::appendix;
  table.question_type = study.channels.question_type();
  table.note = {
      "To test an action, give its questions the tag, and collect once more before publishing: "
      "these questions were chosen for being low, so they tend to rise by themselves. Afterwards, "
      "run: sounding compare BEFORE AFTER --treated TAG",
      "要检验某项行动，请给它的问题加上标签，并在发布前再采集一次：这些问题因表现差而入选，本身就容"
      "易回升。"
      "发布后运行：sounding compare 前期 本期 --treated 标签"};
  for (const Action& action : actions) {
    const QuestionCounts answers = action.channel->for_rivals.by_question();
    for (const std::size_t place : action.questions) {
      const Askings::Question& question = study.askings.questions[place];
      table.rows.push_back(Json::array({question.text, question.id, advice_for(*action.channel),
                                        answers.of(place), action.tag()}));
      table.keys.push_back({action.channel->site.key});
    }
  }
  return table;
}

/// Such a site may be a rival's, so it is no action. A person can tell at a glance.
void mention_unknown_sites(const ChannelCounts& counts, Table& table) {
  Texts sites;
  for (const auto* named : greatest_first(counts.channels.entries(), [](const Channel& channel) {
         return channel.for_rivals.total();
       })) {
    if (named->second.site.is_unknown() && is_a_gap(named->second)) sites.push_back(named->first);
  }
  if (sites.empty()) return;
  append(table.note, filled({" These are cited for rivals too, but it is not known whether they "
                             "take outside content: {}.",
                             "以下网站也常用来支撑竞品，但尚不清楚是否接受外部内容：{}。"},
                            first_few(sites, most_actions)));
}

}  // namespace

void add_actions(const ChannelStudy& study, Findings& findings) {
  if (study.channels.target().empty() || study.counts().channels.entries().empty()) return;
  const std::vector<Action> actions = choose_actions(study);
  Table table = empty_actions(study);
  mention_unknown_sites(study.counts(), table);
  for (const Action& action : actions) {
    table.rows.push_back(row_of(action, study));
    table.keys.push_back({action.channel->site.key});
  }
  findings.tables.push_back(std::move(table));
  if (actions.empty()) return;
  findings.tables.push_back(questions_of(actions, study));
  findings.key_findings.push_back(without_braces(
      filled({"Worth trying: {}. {} This is an association, not a proven cause.",
              "值得一试：{}。{}这是相关，并非已证实的因果。"},
             advice_for(*actions.front().channel), evidence_for(actions.front(), study))));
}

}  // namespace sounding::citing
