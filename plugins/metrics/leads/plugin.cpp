#include "commands.hpp"
#include "common/basics/phrase.hpp"
#include "lead.hpp"
#include "people.hpp"
#include "sheet.hpp"
#include "threads.hpp"

#include <sounding/plugin.hpp>

#include <map>

namespace sounding::leads {
namespace {

class Leads {
 public:
  struct Params {
    void declare(Fields& /*field*/) {}
  };

  static About about() {
    return {.name = "leads",
            .version = SOUNDING_VERSION,
            .summary = "Who asked for what, with their words, the link and a suggestion.",
            .reads = "demand",
            .commands = list_commands()};
  }

  static Task<Json> command(Call call, const Json& request) { co_return obey(call, request); }

  Leads(Params /*params*/, const Setup& setup)
      : judge_(setup.context.at("judge")), people_(setup.call) {}

  static Traits traits() {
    return {.title = {"Leads", "线索"},
            .others = {{"form", "list"},
                       {"report_title", Phrase{"List of leads", "需求线索报告"}},
                       {"takes_remarks", true},
                       {"sheets", sheet_layout()}}};
  }

  static std::vector<Figure> figures() {
    const auto count = [](const char* id, Phrase label, Phrase definition) {
      return Figure{.id = id,
                    .label = std::move(label),
                    .definition = std::move(definition),
                    .unit = Unit::count,
                    .needs_records = true};  // Unread is not "no leads".
    };
    return {
        count("leads", {"Leads", "线索数"},
              {"Notes and comments with a need or an enquiry that nothing rules out.",
               "有需求或咨询意向、且未被排除的笔记和评论数。"}),
        count("matched", {"Matching leads", "匹配线索"},
              {"Leads whose own words meet the whole brief.", "原文符合全部商家条件的线索数。"}),
        count("explicit", {"Explicit needs", "明确需求"},
              {"Writers who state a need, within the brief or not.",
               "明确表达自身需求的条数，不论是否符合商家条件。"}),
        count("consulting", {"Enquiries", "咨询意向"},
              {"Writers who ask about such a service, within the brief or not.",
               "询问此类服务的条数，不论是否符合商家条件。"}),
        {.id = "lead_rate",
         .label = {"Lead rate", "线索占比"},
         .definition = {"Leads ÷ analysed notes and comments that have text.",
                        "线索数 ÷ 已分析的含文字笔记和评论数。"}}};
  }

  void begin(Call call) {
    threads_ = {};
    call.each_record(judge_.value("id", ""), [&](const Record& record) {
      if (record.is_ok()) threads_.add(record);
      if (record.is_ok() && !record.verdict.empty()) weigh(read_lead(record));
      return true;
    });
  }

  void measure(const Record& record, Tally& tally) {
    Lead lead = read_lead(record);
    if (!is_the_copy_to_count(lead)) return;
    const Json& result = lead.result;
    partial_ += result.at("partial") == true ? 1 : 0;
    if (result.at("content") == "media") {
      ++media_;
      return;
    }
    incomplete_ += result.contains("dropped") ? 1 : 0;
    const bool is_in_doubt = lead.review.contains("set_aside") && !lead.review["set_aside"].empty();
    set_aside_ += is_in_doubt ? 1 : 0;
    const bool is_lead = result.at("suggestion") != "skip";
    const bool is_explicit = result.at("demand") == "explicit";
    const bool consults = result.at("consultation") == "yes";
    tally.add("leads", is_lead ? 1 : 0);
    tally.add("matched", result.at("match") == "matched" ? 1 : 0);
    tally.add("explicit", is_explicit ? 1 : 0);
    tally.add("consulting", consults ? 1 : 0);
    tally.add("lead_rate", is_lead ? 1 : 0);
    const bool asks = is_explicit || consults || result.at("demand") == "suspected";
    threads_.place(lead);
    if (is_lead || (asks && !result.at("against").empty())) {
      lead.person_id = people_.id_of(lead);
      leads_.push_back(std::move(lead));
    } else {
      passed_over_.push_back(Json::array({lead.output_id, lead.lead_id, nullptr}));
    }
  }

  Findings conclude(Call call) {
    look_back(call, leads_);
    const ByPerson by_person = follow_ups_of(leads_, FollowUps(call));
    std::vector<Table> tables = tables_of(leads_, judge_.at("traits"), by_person);
    for (const Lead& lead : leads_) {
      if (!by_person.at(lead.person_id).is_archived) continue;
      // With their person, so that the run is made again when they are restored.
      passed_over_.push_back(Json::array({lead.output_id, lead.lead_id, lead.person_id}));
      ++archived_;
    }
    if (!passed_over_.empty()) tables.push_back(passed_over_table(passed_over_));
    return {std::move(tables), notices(call)};
  }

 private:
  /// A post may be collected several times. Its last reviewed copy counts, else its fullest.
  struct Post {
    Identity identity;
    std::string output_id;
    std::pair<std::string, std::size_t> weight;
    bool is_counted = false;
  };

  Post& post_of(const Lead& copy) {
    const std::string key = copy.identity.parent_id + '\n' + copy.identity.id;
    for (auto [at, end] = posts_.equal_range(key); at != end; ++at) {
      if (at->second.identity.is_same_post(copy.identity)) return at->second;
    }
    return posts_.emplace(key, Post{copy.identity, copy.output_id})->second;
  }

  void weigh(const Lead& copy) {
    Post& post = post_of(copy);
    const std::pair weight(copy.review.is_null() ? "" : copy.review.value("reviewed_at", ""),
                           copy.text.size());
    if (weight <= post.weight) return;
    post.weight = weight;
    post.output_id = copy.output_id;
  }

  bool is_the_copy_to_count(const Lead& copy) {
    Post& post = post_of(copy);
    const bool counts = post.output_id == copy.output_id && !std::exchange(post.is_counted, true);
    repeats_ += counts ? 0 : 1;
    return counts;
  }

  std::vector<Phrase> notices(Call call) const {
    std::size_t failed = 0;
    call.each_record(judge_.value("id", ""), [&](const Record& record) {
      failed += record.is_ok() && record.verdict.empty() && !record.error.empty() ? 1 : 0;
      return true;
    });
    std::vector<Phrase> notices{
        {"A sign of need is not a confirmed customer. Nothing was sent to anyone who wrote.",
         "需求信号不等于已确认的客户。建议均未执行，也未联系任何人。"}};
    const auto tell = [&](std::size_t count, const char* en, const char* zh) {
      if (count > 0) notices.push_back(phrase("{1}: {0}.", "{0} 条{2}。", count, en, zh));
    };
    tell(failed, "Notes and comments that could not be analysed, and may hold further leads",
         "笔记或评论未能分析，其中可能还有线索");
    tell(incomplete_,
         "Notes and comments whose words did not bear out all that the model said, so that the "
         "rest is unknown",
         "笔记或评论的部分模型判断缺少原文依据，相应内容记为未知");
    tell(set_aside_, "Corrections that were made under another brief, and need to be checked again",
         "人工更正是按另一份业务需求做出的，受影响的判断暂未采用，请重新核对");
    tell(media_, "Notes and comments with only pictures or video, which were not interpreted",
         "笔记或评论只有图片或视频，内容未解读");
    tell(partial_, "Notes and comments whose reading was partial, so that there may be more",
         "笔记或评论只读取了一部分，可能还有未读到的内容");
    tell(archived_, "Notes and comments of archived people, which are counted but not listed",
         "笔记或评论的作者已归档，仍计入数字，但不再列出");
    tell(repeats_, "Notes and comments that were collected again, and count once",
         "笔记或评论被重复采集，只计一次");
    return notices;
  }

  Json judge_;
  People people_;
  Threads threads_;
  std::vector<Lead> leads_;
  std::vector<Json> passed_over_;
  std::multimap<std::string, Post> posts_;
  std::size_t incomplete_ = 0;
  std::size_t set_aside_ = 0;
  std::size_t archived_ = 0;
  std::size_t media_ = 0;
  std::size_t partial_ = 0;
  std::size_t repeats_ = 0;
};

}  // namespace
}  // namespace sounding::leads

SOUNDING_PLUGIN(sounding::leads::Leads)
