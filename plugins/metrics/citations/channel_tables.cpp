#include "channel_tables.hpp"

namespace sounding::citing {
namespace {

constexpr std::size_t most_channels_of_a_platform = 5;
constexpr std::size_t most_rivals_shown = 3;

const Phrase channel_label{"Channel", "渠道"};
const Column kind_caption{.id = "kind", .label = {"Kind", "类型"}, .role = Role::caption};
const Column key_detail{.id = "site", .label = {"Domain", "域名"}, .role = Role::detail};

Column rate_column(const char* id, Phrase label, const char* counted, const Phrase& split) {
  return {.id = id,
          .label = std::move(label),
          .unit = Unit::rate,
          .evidence = Evidence{{facet::in_channels}, std::string(counted) + "{}"},
          .split = {split}};
}

class ChannelTables {
 public:
  ChannelTables(const ChannelStudy& study, Findings& findings)
      : study_(study),
        counts_(study.counts()),
        has_target_(!study.channels.target().empty()),
        findings_(findings) {}

  void add_overall(std::size_t max_rows) {
    Table table = table_of("channels", {"Channels that assistants cite", "AI 引用的渠道"},
                           {{"channel", channel_label},
                            kind_caption,
                            {.id = "owner", .label = {"Owner", "所属公司"}, .role = Role::caption}},
                           facet::channel);
    table.heading = {"Channels", "引用渠道"};
    table.note = note();
    if (has_target_) {
      table.columns.push_back({.id = "rivals",
                               .label = {"Rivals supported most", "支撑最多的竞品"},
                               .role = Role::detail});
      table.columns.push_back(
          {.id = "basis", .label = {"Tied to brands", "对应品牌的依据"}, .role = Role::detail});
    }
    table.columns.push_back({.id = "kind_id",
                             .label = {"Kind's id", "类型代码"},
                             .role = Role::detail,
                             .is_internal = true});
    table.columns.push_back(key_detail);
    auto ranked = greatest_first(counts_.channels.entries(), &Channel::weight);
    cap_rows(ranked, max_rows, counts_.channels.shortfall(), table.title, findings_.notices);
    const QuestionCounts whole = counts_.answers.by_question();
    for (const auto* named : ranked) {
      const auto& [key, channel] = *named;
      const Site& site = channel.site;
      if (site.kind->id == "own") table.own_rows.push_back(table.rows.size());
      Json& row =
          add_row(table, key, Json::array({channel.name, site.kind->name, site.owner_name()}),
                  channel, whole);
      if (has_target_) {
        Texts rivals = rivals_of(channel);
        rivals.resize(std::min(rivals.size(), most_rivals_shown));
        row.push_back(rivals.empty() ? Json("") : Json(first_few(rivals, most_rivals_shown)));
        row.push_back(basis_of(channel));
      }
      row.push_back(site.kind->id);
      row.push_back(key);
    }
    findings_.tables.push_back(std::move(table));
    if (!ranked.empty()) add_gist(ranked.front()->second, whole);
  }

  void add_by_platform() {
    Table table =
        table_of("channels_by_platform", {"Each assistant's channels", "各 AI 平台常引用的渠道"},
                 {{"channel", channel_label},
                  kind_caption,
                  {.id = "same_owner", .label = {"Same owner", "与平台同属"}, .role = Role::badge},
                  {"platform", {"Assistant", "AI 平台"}}},
                 facet::channel);
    table.heading = {"Channels by assistant", "各平台渠道"};
    table.note =
        phrase("The {} that each cites most, as shares of its own answers.",
               "各平台引用最多的 {} 个渠道，比例按该平台的回答计算。", most_channels_of_a_platform);
    table.columns.push_back(key_detail);
    std::map<std::size_t, std::map<std::string, std::int64_t>> cited;
    for (const auto& [key, channel] : counts_.channels.entries()) {
      for (const auto& [platform, count] : channel.cited.by_platform())
        cited[platform][key] = count;
    }
    if (cited.size() < 2) table.placement = Placement::appendix;
    for (const auto& [platform, channels] : cited) {
      const std::string& assistant = study_.askings.platforms[platform];
      const QuestionCounts whole = counts_.answers.by_question(platform);
      auto ranked = greatest_first(channels, std::identity());
      ranked.resize(std::min(ranked.size(), most_channels_of_a_platform));
      for (const auto* named : ranked) {
        const Channel& channel = counts_.channels.entries().at(named->first);
        const SiteOwner* owner = channel.site.owner;
        const Json same_owner = owner != nullptr && owner->owns_assistant(assistant)
                                    ? Json(filled({"Both {}'s", "同属{}"}, owner->name))
                                    : Json("");
        add_row(table, named->first,
                Json::array({channel.name, channel.site.kind->name, same_owner, assistant}),
                channel, whole, platform)
            .push_back(named->first);
      }
    }
    findings_.tables.push_back(std::move(table));
  }

  void add_kinds(const char* id, const Phrase& title, const std::map<std::string, Standing>& kinds,
                 const StandingFacets& facets) {
    Table table = table_of(id, title, {{"kind", kind_caption.label}}, facets);
    table.placement = Placement::appendix;
    const QuestionCounts whole = counts_.answers.by_question();
    for (const auto* named : greatest_first(kinds, &Standing::weight)) {
      add_row(table, named->first, Json::array({named->second.name}), named->second, whole);
    }
    findings_.tables.push_back(std::move(table));
  }

  void add_notices() {
    if (counts_.without_site > 0) {
      findings_.notices.push_back(phrase(
          "Left out of the channels, because the site of some citation is unknown: {} answers.",
          "有 {} 条回答的部分引用无法确定网站，未计入渠道统计。", counts_.without_site));
    }
  }

 private:
  Table table_of(const char* id, Phrase title, std::vector<Column> columns,
                 const StandingFacets& facets) const {
    Table table{id, std::move(title), std::move(columns)};
    table.form = "bars";
    table.question_type = study_.channels.question_type();
    table.columns.push_back({"cited",
                             {"Answers citing it", "引用它的回答"},
                             Unit::count,
                             Evidence{{std::string(facets.cited) + "{}"}},
                             Role::detail});
    table.add_estimated(cited_column(facets));
    if (!has_target_) return table;
    table.add_estimated(rivals_column(facets));
    table.add_estimated(target_column(facets));
    return table;
  }

  Json& add_row(Table& table, const std::string& key, Json row, const Standing& standing,
                const QuestionCounts& whole, std::optional<std::size_t> platform = {}) const {
    const QuestionCounts cited = standing.cited.by_question(platform);
    row.push_back(cited.total());
    estimate_rate(study_.call, cited, whole).add_to(row);
    if (has_target_) {
      for (const Answers* part : {&standing.for_rivals, &standing.for_target}) {
        estimate_rate(study_.call, part->by_question(platform), whole).add_to(row);
      }
    }
    table.keys.push_back({key});
    return table.rows.emplace_back(std::move(row));
  }

  Phrase note() const {
    Phrase words = phrase(
        "Each share is of {} answers. Where intervals overlap, the order may be chance.",
        "各比例均以 {} 条回答为基数。区间重叠时，先后顺序可能出于偶然。", counts_.answers.total());
    if (!has_target_) return words;
    std::int64_t by_answer = 0;
    std::int64_t cited = 0;
    for (const auto& [key, channel] : counts_.channels.entries()) {
      by_answer += channel.by_answer;
      cited += channel.cited.total();
    }
    if (by_answer < cited) {
      append(words,
             {" A citation supports the brand of its sentence, list item, table row or section.",
              "引用出现在哪个品牌的句子、列表项、表格行或小节中，就算作支撑该品牌。"});
    }
    if (by_answer > 0) {
      append(words, phrase(" For {} of {} citations of a channel the place is unknown, so they are "
                           "known only by answer: they count for every brand that it names.",
                           "{1} 次渠道引用中有 {0} "
                           "次位置未知，只能按整条回答判断，即算作支撑该回答提到的所有品牌。",
                           by_answer, cited));
    }
    return words;
  }

  void add_gist(const Channel& first, const QuestionCounts& whole) {
    const Estimate rate = estimate_rate(study_.call, first.cited.by_question(), whole);
    findings_.gist =
        filled({"{{citation_rate}} of the answers cite a source. The list of channels "
                "is headed by {0}, which is cited in {1} of the answers.",
                "{{citation_rate}} 的回答引用了信源。被引用次数最多的渠道是{0}，占回答的 {1}。"},
               without_braces(first.name), rate_in_words(rate));
  }

  const ChannelStudy& study_;
  const ChannelCounts& counts_;
  bool has_target_;
  Findings& findings_;
};

}  // namespace

Column cited_column(const StandingFacets& facets) {
  return rate_column("cited_rate", {"Cited in", "被引用"}, facets.cited, {"Citing", "有引用"});
}

Column rivals_column(const StandingFacets& facets) {
  return rate_column("rivals_rate", {"For rivals, not us", "只支撑竞品"}, facets.for_rivals,
                     {"Cited for rivals alone", "只支撑竞品"});
}

Column target_column(const StandingFacets& facets) {
  return rate_column("target_rate", {"For us", "支撑本品牌"}, facets.for_target,
                     {"Cited for the target", "支撑本品牌"});
}

Texts rivals_of(const Channel& channel) {
  Texts names;
  for (const auto* rival : greatest_first(channel.rivals.entries(), &Example::answers))
    names.push_back(rival->first);
  return names;
}

Phrase basis_of(const Standing& standing) {
  const std::int64_t cited = standing.cited.total();
  if (standing.by_answer == 0) return {"By where it is cited", "按引用所在的位置"};
  if (standing.by_answer == cited) return {"Only by answer", "只能按整条回答"};
  return phrase("Only by answer in {} of {}", "{1} 条中有 {0} 条只能按整条回答", standing.by_answer,
                cited);
}

void add_channels(const ChannelStudy& study, std::size_t max_rows, Findings& findings) {
  ChannelTables tables(study, findings);
  tables.add_overall(max_rows);
  tables.add_by_platform();
  tables.add_kinds("site_kinds", {"Kinds of site", "网站类型"}, study.counts().site_kinds,
                   facet::site_kind);
  tables.add_kinds("page_kinds", {"Kinds of page", "页面类型"}, study.counts().page_kinds,
                   facet::page_kind);
  tables.add_notices();
}

}  // namespace sounding::citing
