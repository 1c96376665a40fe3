#include "channel_tables.hpp"
#include "common/basics/question_types.hpp"
#include "common/citing/findings.hpp"
#include "placed_findings.hpp"
#include "searches.hpp"
#include "searches_command.hpp"
#include "source_tables.hpp"

#include <sounding/plugin.hpp>

namespace sounding::citing {
namespace {

class CitationsMetric {
 public:
  struct Params {
    std::optional<std::string> target_brand;
    std::vector<std::string> watch_urls;
    std::vector<PlacedEntry> placed;
    std::string placed_sheet;
    int max_rows = default_max_rows;

    void declare(Fields& field) {
      field("target_brand", target_brand, "Picks one of several brand judges.");
      field("watch_urls", watch_urls, "Pages to look out for.");
      field("placed", placed, "Articles that you placed, to follow from their dates on.");
      field("placed_sheet", placed_sheet, "A sheet with a row for each placed article.").path();
      field("max_rows", max_rows, "The most channels, searches, domains, pages and gaps to list.")
          .at_least(1)
          .at_most(10'000);
    }
  };

  static About about() {
    return {.name = "citations",
            .version = SOUNDING_VERSION,
            .summary = "Which sites and pages answers cite, where to publish, and what came of it.",
            .reads = "brand",
            .match = {"target_brand"},
            .judge_is_optional = true,
            .commands = {searches_command()}};
  }

  static Task<Json> command(Call call, const Json& request) {
    co_return answer_searches(call, request);
  }

  CitationsMetric(const Params& params, const Setup& setup)
      : publishers_(setup.call),
        vocabulary_(Vocabulary::read(setup.call)),
        placed_(setup.call, publishers_, vocabulary_, params.placed, params.placed_sheet),
        study_(study_for(params, setup.context, placed_)),
        counts_(publishers_, coverage_, study_),
        sites_(setup.call, sides_for(study_, setup.context)),
        page_kinds_(setup.call),
        channels_(sites_, page_kinds_, study_.target),
        searches_(vocabulary_.fillers, study_.target),
        placed_counts_(placed_),
        max_rows_(static_cast<std::size_t>(params.max_rows)) {}

  static std::vector<Figure> figures() {
    std::vector<Figure> figures{
        {.id = "citation_rate",
         .label = {"Answers Citing Sources", "信源引用率"},
         .definition = {"Answers citing any source ÷ answers whose citations are known.",
                        "引用了任一信源的回答数 ÷ 引用情况已知的回答数。"}},
        {.id = "own_citation_rate",
         .label = {"Answers Citing Own Site", "官网引用率"},
         .definition =
             {"Answers citing one of the target's own domains ÷ answers for which that is known.",
              "引用了目标品牌自有域名的回答数 ÷ 能够作此判断的回答数。"},
         .needs_records = true},
        {.id = "watched_citation_rate",
         .label = {"Answers Citing Watched Pages", "关注页面引用率"},
         .definition = {"Answers citing a watched page or a placed article ÷ answers for which "
                        "that is known.",
                        "引用了任一关注页面或已投放文章的回答数 ÷ 能够作此判断的回答数。"},
         .needs_records = true},
        {.id = "own_citation_share",
         .label = {"Own Share of Citations", "官网引用份额"},
         .definition = {"Citations of the target's own domains ÷ citations with a known domain. A "
                        "page counts once an answer.",
                        "目标品牌自有域名的引用次数 ÷ 域名已知的引用次数。"
                        "同一页面在一条回答中只计一次。"},
         .unit = Unit::share,
         .needs_records = true},
        {.id = "citations_per_answer",
         .label = {"Citations per Answer", "平均引用数"},
         .definition = {"Mean number of different pages that an answer cites.",
                        "每条回答平均引用的不同页面数。"},
         .unit = Unit::number,
         .minimum = 0},
    };
    for (Figure& figure : figures) figure.split = {{"Citing", "有引用"}, {"Not citing", "无引用"}};
    return figures;
  }

  /// The number in `method` goes up whenever the same records would give other figures. What a site
  /// or a page is changes no figure, so it has no part in it.
  Traits traits() const {
    Traits traits = with_question_types(source_traits());
    traits.method = "2:" + publishers_.digest();
    traits.pins = placed_.pins;
    return traits;
  }

  void begin(Call call) { coverage_.survey(call, publishers_); }

  void measure(const Record& record, Tally& tally) {
    if (record.kind != "answer") return;
    const Answer answer = read_answer(record);
    if (counts_.has_target() && !record.query.empty()) {
      tally.set_question_type(answer.branded ? "branded" : "unbranded");
    }
    const Counted counted = counts_.add(answer, std::bind_front(&Tally::add_facet, &tally));
    for (const Part& part : counted.parts) tally.add(part.figure, part.numerator, part.denominator);
    const Asking asking = askings_.add(record);
    channels_.add(answer, counted, asking, tally);
    searches_.add(answer, asking, tally);
    placed_counts_.add(record, answer, counted, asking, tally);
  }

  Findings conclude(Call call) const {
    Findings findings = findings_of(counts_, max_rows_);
    describe_sources(sites_, page_kinds_, findings);
    std::vector<Table> sources = std::exchange(findings.tables, {});
    const ChannelStudy study{call, channels_, askings_};
    add_channels(study, max_rows_, findings);
    add_actions(study, findings);
    add_placed(call, placed_counts_, askings_, findings);
    searches_.add_table(call, askings_, max_rows_, findings);
    for (Table& table : sources) {
      const bool is_all_placed = counts_.watched.size() == placed_.articles.size();
      if (table.id == "watch_urls" && is_all_placed) table.placement = Placement::appendix;
      findings.tables.push_back(std::move(table));
    }
    // A workbook has its sheets in this order, and the notices on the first.
    std::ranges::stable_sort(findings.tables, {}, [](const Table& table) {
      return std::pair(table.id != "domains", table.placement);
    });
    add_notices(findings);
    return findings;
  }

 private:
  void add_notices(Findings& findings) const {
    if (!counts_.has_target()) {
      findings.notices.push_back(
          {"With no brand judge, citations of a brand's own site and source gaps are unknown.",
           "未设置品牌评判器（brand），因此不计算官网引用和信源缺口。"});
    } else if (!counts_.locator.knows_own_domains()) {
      findings.notices.push_back(
          {"The judge lists no domains for the target, so citations of its own site are unknown. "
           "Enter them under \"Own sites\" (domains).",
           "评判器未设置目标品牌的“官网域名”（domains），因此不计算官网引用。"});
    }
    if (askings_.has_too_many) {
      findings.notices.push_back(phrase(
          "Channels, searches and placed articles tell only the first {} questions apart. The "
          "others count in groups, which may widen intervals, and are not listed.",
          "渠道、搜索词和已投放文章只区分前 {} "
          "个问题。其余问题合并计入，不逐一列出，区间可能因此偏宽。",
          Askings::most_questions));
    }
  }

  static Sides sides_for(const Study& study, const Json& context) {
    const Json judge = context.value("judge", Json());
    if (judge.is_null()) return {};
    const Json traits = judge.value("traits", Json::object());
    Sides sides{traits.value("not_rivals", Texts()), traits.value("brands", Texts())};
    sides.own.push_back(study.target);
    return sides;
  }

  static Study study_for(const Params& params, const Json& context, const PlacedList& placed) {
    const Json judge = context.value("judge", Json());
    if (params.target_brand && judge.is_null()) {
      throw bad_param("/target_brand",
                      Message("metric_citations.no_judge",
                              "target_brand picks a brand judge, and there is none"));
    }
    Study study = judge.is_null() ? Study() : study_of(judge);
    if (params.target_brand && !study.target.empty() && *params.target_brand != study.target) {
      throw bad_param("/target_brand", Message("metric_citations.other_target",
                                               "the judge's target_brand is \"{}\", not \"{}\"",
                                               study.target, *params.target_brand));
    }
    study.target = params.target_brand.value_or(study.target);
    study.watch_urls = params.watch_urls;
    for (const Article& article : placed.articles) study.watch_urls.push_back(article.url);
    return study;
  }

  Publishers publishers_;
  Vocabulary vocabulary_;
  PlacedList placed_;
  Study study_;
  Coverage coverage_;
  CitationCounts counts_;
  Sites sites_;
  PageKinds page_kinds_;
  Askings askings_;
  Channels channels_;
  Searches searches_;
  PlacedCounts placed_counts_;
  std::size_t max_rows_;
};

}  // namespace
}  // namespace sounding::citing

SOUNDING_PLUGIN(sounding::citing::CitationsMetric)
