#include "wording.hpp"

#include "plain_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace sounding::webhook {
namespace {

std::string number_text(double value, const Json& unit) {
  if (unit == "rate" || unit == "share") return fmt::format("{:.1f}%", value * 100);
  return unit == "count" ? fmt::format("{:.10g}", value) : fmt::format("{:.2f}", value);
}

}  // namespace

std::string plain_text_of(const Json& value, std::size_t longest) {
  return value.is_string() ? plain(value.get<std::string>(), longest) : "";
}

std::string time_text(const Json& time) {
  const std::string text = time.is_string() ? time.get<std::string>() : "?";
  if (text.size() < 16 || text[10] != 'T' ||
      text.find_first_not_of("0123456789TZ+-:.") != std::string::npos) {
    return plain(text);
  }
  const std::size_t zone = text.find_first_of("+-Z", 16);
  const std::string offset = zone == std::string::npos ? ""
                             : text[zone] == 'Z'       ? " UTC"
                                                       : " UTC" + text.substr(zone, 6);
  return text.substr(0, 10) + ' ' + text.substr(11, 5) + offset;
}

ChatMessage Wording::begin(const std::string& experiment, const std::string& client) const {
  return {.experiment = experiment,
          .client = client,
          .title = "Sounding · " + plain(client.empty() ? experiment : client + " · " + experiment),
          .link_label = say("Open", "查看")};
}

void Wording::add(ChatMessage& message, const Json& alert) const {
  message.alerts.push_back(alert);
  std::vector<Line>& lines = message.lines;
  const Json& type = alert.at("type");
  if (type == "topic") {
    lines.push_back(topic_line(alert));
  } else if (type == "summary") {
    alert.contains("notes") ? add_notes_summary(lines, alert) : add_summary(lines, alert);
  } else if (type == "finding") {
    add_finding(lines, alert);
  } else if (type == "lead") {
    add_lead(message, alert);
  } else if (type == "digest") {
    add_digest(lines, alert);
  } else if (type == "gap") {
    lines.push_back(
        {fill(say("【Gap】 The watch did not run from {} to {}, so a match may have been missed.",
                  "【监测暂停过】{} 至 {} 没有运行，期间可能漏掉命中。"),
              time_text(alert.at("since")), time_text(alert.at("until")))});
  } else if (type == "unused_edit") {
    lines.push_back({unused_edit_text(alert.at("notice"))});
  } else if (type == "recovery") {
    lines.push_back({fill(
        say("【Recovered】 The outage lasted from {} to {}.", "【已恢复】监测中断时间：{} 至 {}。"),
        time_text(alert.at("since")), time_text(alert.at("until")))});
  } else {
    lines.push_back({fill(say("【Outage】 Since {}. The next word of it will be its recovery.",
                              "【监测中断】自 {} 起。恢复后会再通知，期间不再重复提醒。"),
                          time_text(alert.at("since")))});
    for (const Json& trouble : alert.at("troubles")) lines.push_back({trouble_text(trouble)});
    if (alert.contains("unsteady")) {
      lines.push_back(
          {say("It comes and goes, so it will count as recovered after an hour without failure. "
               "Matches are still sent from each board that arrives.",
               "监测时断时续，连续正常一小时后才会通知恢复。期间每取得一份榜单，命中的话题仍会照常"
               "发送。")});
    }
  }
}

std::string Wording::words_of(const Json& phrase) const {
  if (!phrase.is_object()) return plain_text_of(phrase);
  return plain_text_of(phrase.value(say("en", "zh"), phrase.value("en", Json())));
}

Line Wording::topic_line(const Json& alert) const {
  std::vector<std::string> reasons;
  for (const Json& reason : alert.at("reasons")) reasons.push_back(reason_text(reason));
  std::vector<std::string> parts{fill(say("【{}】 {}", "【{}】{}"),
                                      fmt::to_string(fmt::join(reasons, say(", ", "，"))),
                                      plain_text_of(alert.at("word"), 100))};
  const bool has_course = alert.contains("course");
  if (has_course) parts.push_back(course_text(alert.at("course")));
  if (const Json& rank = alert.at("rank"); !rank.is_null() && !has_course) {
    parts.push_back(fill(say("No. {}", "第 {} 名"), dump(rank)));
  }
  if (const Json& heat = alert.at("heat"); !heat.is_null() && !has_course) {
    parts.push_back(fill(say("heat {}", "热度 {}"), dump(heat)));
  }
  if (!alert.at("matches").empty()) parts.push_back(matches_text(alert.at("matches")));
  if (!alert.at("seen_at").is_null() && !has_course)
    parts.push_back(time_text(alert.at("seen_at")));
  const Json& url = alert.at("source_url");
  return {fmt::to_string(fmt::join(parts, " · ")),
          url.is_null() ? "" : link_to(url.get<std::string>())};
}

std::string Wording::matches_text(const Json& names) const {
  const std::vector<std::string> texts = names;
  return fill(say("matches {}", "命中 {}"),
              plain(fmt::to_string(fmt::join(texts, say(", ", "、")))));
}

std::string Wording::reason_text(const Json& reason) const {
  if (reason == "top_ten") return say("Top ten", "前十");
  if (reason == "boiling") return say("Boiling 沸", "沸");
  if (reason == "exploding") return say("Exploding 爆", "爆");
  return say("Trending", "上榜");
}

std::string Wording::trouble_text(const Json& trouble) const {
  const std::string name = plain_text_of(trouble.at("name"));
  if (trouble.at("cause") == "stale") {
    return fill(say("No fresh board from {}. The last is of {}.",
                    "无法获取 {} 的最新榜单，最近一次榜单采集于 {}。"),
                name, time_text(trouble.at("last_board_at")));
  }
  const char* pattern = trouble.at("cause") == "judge_failed"
                            ? say("The judge {} failed: {}", "评判器 {} 出错：{}")
                            : say("The source {} failed: {}", "数据源 {} 采集失败：{}");
  return fill(pattern, name,
              plain_text_of(trouble.value("translated_error", trouble.at("error")), 240));
}

std::string Wording::unused_edit_text(const Json& notice) const {
  return fill(say("【Edit not used】 What the edit adds is not being watched. {}",
                  "【修改未生效】这次修改新增的内容没有被监测。{}"),
              plain_text_of(notice.at(say("en", "zh")), 300));
}

std::string Wording::counts_text(const Json& counts) const {
  std::string text = fill(say("{} of {} succeeded", "成功 {} 条，共 {} 条"),
                          dump(counts.at("succeeded")), dump(counts.at("planned")));
  const std::array<std::pair<const char*, const char*>, 5> others{
      {{"refused", say(", {} refused", "，拒答 {} 条")},
       {"truncated", say(", {} truncated", "，截断 {} 条")},
       {"failed", say(", {} failed", "，失败 {} 条")},
       {"pending", say(", {} pending", "，待执行 {} 条")},
       {"failed_verdicts", say(", {} not judged", "，评判失败 {} 条")}}};
  for (const auto& [name, pattern] : others) {
    if (counts.at(name) != 0) text += fill(pattern, dump(counts.at(name)));
  }
  return text;
}

std::string Wording::headline_text(const Json& headline) const {
  const Json& brand = headline.at("target_brand");
  const std::string label = words_of(headline.at("label"));
  const std::string name =
      fill(say("· {} {}: ", "· {} {}："),
           words_of(brand.is_string() ? brand : headline.value("title", headline.at("metric"))),
           label.empty() ? plain_text_of(headline.at("figure")) : label);
  if (headline.at("value").is_null()) return name + say("unknown", "暂无数据");

  const Json& unit = headline.at("unit");
  std::string basis = "n = " + dump(headline.at("responses"));
  if (const Json& ends = headline.at("interval"); !ends.is_null()) {
    basis += fill(say(", 95% interval {} to {}", "，95% 区间 {} 至 {}"),
                  number_text(ends.at(0), unit), number_text(ends.at(1), unit));
  }
  if (const Json& type = headline.at("question_type"); !type.is_null()) {
    const std::string words = words_of(headline.at("question_type_label"));
    basis +=
        fill(say(", {} questions", "，仅计{}问题"), words.empty() ? plain_text_of(type) : words);
  }
  return name + fill(say("{} ({})", "{}（{}）"), number_text(headline.at("value"), unit), basis);
}

const char* Wording::finding_label(const Json& alert) const {
  const Json& kind = alert.at("kind");
  if (kind == "wrong_fact") return say("Wrong fact", "错误信息");
  if (kind == "criticism") return say("Criticism", "负面评价");
  if (kind == "first_citation") return say("First cited", "首次被引用");
  const Json::json_pointer is_better("/details/is_better");
  if (kind != "move" || !alert.contains(is_better)) return say("New", "新发现");
  return alert.at(is_better) == true ? say("Better", "明显变好") : say("Worse", "明显变差");
}

void Wording::add_finding(std::vector<Line>& lines, const Json& alert) const {
  constexpr std::size_t longest = 240;
  const std::string subject = alert.at("kind") == "move" ? plain_text_of(alert.at("subject")) : "";
  lines.push_back({fill(say("【{}】 {}{}", "【{}】{}{}"), finding_label(alert),
                        subject.empty() ? "" : subject + " · ",
                        plain_text_of(alert.at("text").at(say("en", "zh")), longest))});
  if (const Json& quote = alert.at("quote"); !quote.is_null())
    lines.push_back({fill(say("· “{}”", "· 原文：“{}”"), plain_text_of(quote, longest))});
}

void Wording::add_summary(std::vector<Line>& lines, const Json& alert) const {
  const char* pattern = alert.at("partial") == true
                            ? say("【Partial】 {}: {}. The figures cover only what was finished.",
                                  "【未完成】{}：{}。指标仅基于已完成的部分。")
                            : say("【Complete】 {}: {}.", "【已完成】{}：{}。");
  lines.push_back(
      {fill(pattern, plain_text_of(alert.at("run_id")), counts_text(alert.at("counts")))});
  for (const Json& headline : alert.at("headlines")) {
    lines.push_back({headline_text(headline)});
    for (const Json& related : headline.value("related", Json::array()))
      lines.push_back({headline_text(related)});
  }
}

}  // namespace sounding::webhook
