#include "findings.hpp"

#include "common/basics/phrase.hpp"
#include "notices.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <tuple>

namespace sounding::citing {
namespace {

Column text_column(const char* id, Phrase label, Role role, Unit unit = Unit::text) {
  return {.id = id, .label = std::move(label), .unit = unit, .role = role};
}

const Phrase site_label{"Domain", "域名"};
const Column site_column = text_column("domain", site_label, Role::caption);
const Column owner_column = text_column("owner", {"Brand's own", "所属品牌"}, Role::badge);
const Column title_column{"title", {"Title", "标题"}};
const Column url_column = text_column("url", {"Address", "链接"}, Role::address, Unit::link);
const Column page_column{
    .id = "page", .label = {"Counted as", "规范化地址"}, .role = Role::detail, .is_internal = true};

std::string of_row(const char* facet) { return std::string(facet) + "{}"; }

/// The answers that have a facet of the row's site or page, and perhaps one of their own.
Evidence answers_with(const char* facet, const char* own = nullptr) {
  Evidence evidence{{of_row(facet)}};
  if (own != nullptr) evidence.among.emplace_back(own);
  return evidence;
}

/// The greatest first, and equals by name, so that the order never depends on a hash.
template <class Entries, class Key>
auto ranked(const Entries& entries, Key key) {
  std::vector<const typename Entries::value_type*> order;
  for (const auto& named : entries) order.push_back(&named);
  std::ranges::sort(order, [&](const auto* one, const auto* other) {
    return std::forward_as_tuple(key(other->second), one->first) <
           std::forward_as_tuple(key(one->second), other->first);
  });
  return order;
}

auto by_use(const Entry& entry) { return std::pair(entry.total.cited, entry.weight()); }

/// The answers of a platform that a table's share is of.
using InShare = std::uint64_t Platform::*;

/// Where no answer could have shown it, none seen does not mean none.
Json count_cell(std::uint64_t count, std::uint64_t answers) {
  return count == 0 && answers == 0 ? Json() : Json(count);
}

class Writer {
 public:
  Writer(const CitationCounts& citation_counts, std::size_t max_rows)
      : counts_(citation_counts), max_rows_(max_rows) {}

  Findings write() {
    findings_.notices = notices_of(counts_);
    add_domains();
    const Phrase title{"Pages", "引用页面"};
    auto pages = ranked(counts_.pages.entries(), by_use);
    cap(pages, title, counts_.pages.shortfall());
    add_pages("pages", title, pages, &Platform::in_pages);
    if (!counts_.watched.empty()) {
      add_pages("watch_urls", {"Watched pages", "关注页面"}, ranked(counts_.watched, by_use),
                &Platform::in_watched);
    }
    if (counts_.has_target()) add_gaps();
    return std::move(findings_);
  }

 private:
  void add_domains() {
    Table table{"domains", {"Domains", "信源域名"}, {{"domain", site_label}, owner_column}};
    table.form = "bars";
    add_use_columns(table, facet::site, facet::in_domains);
    auto sites = ranked(counts_.sites.entries(), by_use);
    cap(sites, table.title, counts_.sites.shortfall());
    for (const auto* site : sites) {
      add_uses(table.rows.emplace_back(Json::array({site->first, site->second.owner})),
               site->second, &Platform::in_domains);
    }
    findings_.tables.push_back(std::move(table));
  }

  template <class Pages>
  void add_pages(const char* id, const Phrase& title, const Pages& pages, InShare in_share) {
    Table table{id, title, {title_column, site_column, owner_column}};
    // Clients are billed on these shares, whose answers may be fewer than those that cite the page.
    const bool shows_terms = in_share == &Platform::in_watched;
    add_use_columns(table, facet::page, shows_terms ? facet::in_watched : facet::in_pages);
    table.columns.insert(table.columns.end(), {url_column, page_column});
    if (shows_terms) {
      table.columns.insert(table.columns.end(),
                           {{"share_cited",
                             {"Share: answers citing it", "占比的分子"},
                             Unit::count,
                             answers_with(facet::page.cited, facet::in_watched)},
                            {"share_of",
                             {"Share: of answers", "占比的分母"},
                             Unit::count,
                             Evidence{{facet::in_watched}}}});
    }
    for (const auto* named : pages) {
      const auto& [name, page] = *named;
      Json& row = table.rows.emplace_back(Json::array({page.title, page.site, page.owner}));
      add_uses(row, page, in_share);
      row.push_back(page.url);
      row.push_back(name);
      table.keys.push_back({name});
      if (!shows_terms) continue;
      row.push_back(count_cell(page.total.cited_in_share, answers_in(in_share)));
      row.push_back(answers_in(in_share));
    }
    findings_.tables.push_back(std::move(table));
  }

  void add_gaps() {
    Table table{"gaps",
                {"Pages cited where competitors appear and the target does not",
                 "竞品出现而目标品牌缺席时引用的页面"},
                {title_column,
                 site_column,
                 owner_column,
                 {"without_target",
                  {"Answers with competitors only", "仅提及竞品的回答"},
                  Unit::count,
                  answers_with(facet::page.cited, facet::without_target)},
                 {"with_target",
                  {"Answers with the target", "提及目标品牌的回答"},
                  Unit::count,
                  answers_with(facet::page.cited, facet::with_target)},
                 {"competitors", {"Competitors named most", "提及最多的竞品"}},
                 url_column,
                 page_column}};
    auto pages = ranked(counts_.pages.entries(), [](const Page& page) {
      return std::pair(page.gaps, -static_cast<std::int64_t>(page.with_target));
    });
    std::erase_if(pages, [](const auto* named) { return named->second.gaps == 0; });
    cap(pages, table.title, counts_.pages.shortfall());
    for (const auto* named : pages) {
      const auto& [name, page] = *named;
      table.rows.push_back(Json::array({page.title, page.site, page.owner, page.gaps,
                                        page.with_target, competitors_of(page), page.url, name}));
      table.keys.push_back({name});
    }
    findings_.tables.push_back(std::move(table));
  }

  static std::string competitors_of(const Page& page) {
    constexpr std::size_t most_shown = 5;
    std::vector<std::string_view> names;
    for (const auto* brand : ranked(page.competitors, [](std::uint64_t count) { return count; })) {
      if (names.size() < most_shown) names.push_back(brand->first);
    }
    return fmt::format("{}", fmt::join(names, ", "));
  }

  /// A platform that never tells what it only retrieved gets no column of zeros for it.
  void add_use_columns(Table& table, const facet::OfUse& of, const char* in_share) const {
    const auto add = [&](std::string id, Phrase label, Evidence evidence, bool is_shown) {
      table.columns.push_back({std::move(id), std::move(label), Unit::count, std::move(evidence),
                               is_shown ? Role::cell : Role::detail});
    };
    const bool tells_retrieved = std::ranges::any_of(
        counts_.platforms, [](const Platform& each) { return each.sources.only_retrieved > 0; });
    add("cited", {"Answers citing it", "引用它的回答"}, answers_with(of.cited), true);
    table.columns.push_back({.id = "cited_rate",
                             .label = {"Share of answers", "回答占比"},
                             .unit = Unit::rate,
                             .evidence = Evidence{{in_share}, of_row(of.cited)},
                             .split = {{"Citing", "有引用"}, {"Not citing", "无引用"}}});
    add("only_retrieved", {"Only retrieved", "仅检索未引用"}, answers_with(of.only_retrieved),
        tells_retrieved);
    if (has_maybe_cited()) {
      add("maybe_cited", {"Retrieved, citation unknown", "已检索，是否引用未知"},
          answers_with(of.maybe_cited), true);
    }
    for (const Platform& platform : counts_.platforms) {
      const auto on_platform = [&](const char* facet) {
        return Evidence{.among = {of_row(facet)}, .platform = platform.name};
      };
      add("cited:" + platform.name, phrase("{}: cited", "{} 引用", platform.name),
          on_platform(of.cited), counts_.platforms.size() > 1);
      if (platform.sources.only_retrieved == 0) continue;
      add("only_retrieved:" + platform.name,
          phrase("{}: only retrieved", "{} 仅检索", platform.name), on_platform(of.only_retrieved),
          false);
    }
  }

  std::uint64_t answers_in(InShare in_share) const {
    std::uint64_t answers = 0;
    for (const Platform& platform : counts_.platforms) answers += platform.*in_share;
    return answers;
  }

  void add_uses(Json& row, const Entry& entry, InShare in_share) const {
    const Uses& total = entry.total;
    const std::uint64_t answers = answers_in(in_share);
    // What only the answers outside the share cite has none, rather than one of 0.
    const bool has_share = answers > 0 && (total.cited == 0 || total.cited_in_share > 0);
    const auto share = [&] {
      return static_cast<double>(total.cited_in_share) / static_cast<double>(answers);
    };
    row.push_back(count_cell(total.cited, answers));
    row.push_back(has_share ? Json(share()) : Json());
    row.push_back(count_cell(total.only_retrieved, answers));
    if (has_maybe_cited()) row.push_back(total.maybe_cited);
    for (std::size_t at = 0; at < counts_.platforms.size(); ++at) {
      const Uses uses = at < entry.by_platform.size() ? entry.by_platform[at] : Uses();
      row.push_back(count_cell(uses.cited, counts_.platforms[at].*in_share));
      if (counts_.platforms[at].sources.only_retrieved > 0) row.push_back(uses.only_retrieved);
    }
  }

  template <class Row>
  void cap(std::vector<Row>& rows, const Phrase& title, std::uint64_t shortfall) {
    if (rows.size() > max_rows_) {
      const Phrase bound = shortfall == 0 ? Phrase{"", "共"} : Phrase{"at least ", "至少"};
      findings_.notices.push_back(phrase("{0}: the table lists the first {4} of {2}{5}.",
                                         "{1}：{3} {5} 个，表中列出前 {4} 个。", title.en, title.zh,
                                         bound.en, bound.zh, max_rows_, rows.size()));
      rows.resize(max_rows_);
    }
    if (shortfall == 0) return;
    findings_.notices.push_back(phrase(
        "{0}: there were too many to keep, so a count may be up to {2} too low.",
        "{1}：数量过多，未能全部保留，各项计数最多可能偏低 {2}。", title.en, title.zh, shortfall));
  }

  bool has_maybe_cited() const {
    return std::ranges::any_of(counts_.platforms, [](const Platform& platform) {
      return platform.sources.maybe_cited > 0;
    });
  }

  const CitationCounts& counts_;
  std::size_t max_rows_;
  Findings findings_;
};

}  // namespace

Study study_of(const Json& judge) {
  const Json traits = judge.value("traits", Json::object());
  return {.target = traits.value("target_brand", ""),
          .domains = traits.value("domains", Json::object())};
}

Traits source_traits() {
  const Phrase note{"A domain or page counts once an answer.",
                    "同一域名或页面在一条回答中只计一次。"};
  const Json of_pages = {{"note", note}, {"hidden_columns", Json::array({page_column.id})}};
  Json sheets = {{"pages", of_pages}, {"watch_urls", of_pages}, {"gaps", of_pages}};
  sheets["gaps"]["tab"] = Phrase{"Source gaps", "信源缺口"};
  sheets["domains"] = {
      {"tab", Phrase{"Sources", "信源"}},
      {"note", note},
      {"chart", Phrase{"Share of answers citing each domain", "各域名被多少回答引用"}}};
  return {.title = {"Sources", "信源"}, .counts_sources = true, .others = {{"sheets", sheets}}};
}

Findings findings_of(const CitationCounts& citation_counts, std::size_t max_rows) {
  return Writer(citation_counts, max_rows).write();
}

}  // namespace sounding::citing
