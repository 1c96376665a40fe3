#include "verdict.hpp"

#include "common/prose/lexicon.hpp"

#include <sounding/figure.hpp>

#include <fmt/format.h>

namespace sounding::facts {
namespace {

/// A reviewer names a claim by its words, or with its product and attribute before them.
bool is_called(const Json& claim, const std::string& name) {
  const auto as_seen = [](std::string_view text) {
    std::u32string codes = prose::codes_of(text);
    std::erase_if(codes, [](char32_t code) { return code == U' ' || code == U'\\'; });
    return codes;
  };
  const auto is_it = [&](const char* member) {
    return as_seen(claim[member].get<std::string>()) == as_seen(name);
  };
  return is_it("stated") || is_it("name");
}

void check_named(const Json& claims, const std::string& name) {
  std::vector<Message> all;
  std::vector<Message> called;
  for (const Json& claim : claims) {
    const Message whole = claim["name"].get<std::string>();
    all.push_back(whole);
    if (is_called(claim, name) && std::ranges::count(called, whole.text(), &Message::text) == 0)
      called.push_back(whole);
  }
  if (all.empty())
    throw Failure(Status::invalid_input,
                  Message("judge_facts.no_claims", "no claim was found in this answer"));
  if (called.size() == 1) return;
  throw Failure(Status::invalid_input, Message("judge_facts.which_claim",
                                               "\"{}\" does not name one claim. Write one of: {}",
                                               name, listed(called.empty() ? all : called)));
}

/// Lists the claims by status, with the sentences of the false ones. An empty list is left out.
void put_in_words(Json& verdict) {
  Json words = Json::object();
  const auto add = [&](const std::string& member, const std::string& text) {
    Json& list = words[member];
    if (std::ranges::count(list, Json(text)) == 0) list.push_back(text);
  };
  for (const Json& claim : verdict["claims"]) {
    const std::string status = claim["status"];
    const std::string name = claim["name"];
    const std::string expected = claim["expected"];
    add("said_" + status, status == "right" ? name : fmt::format("{} (≠ {})", name, expected));
    if (status != "right") add("evidence", claim["quote"]);
  }
  for (const char* member : {"said_wrong", "said_outdated", "said_right", "evidence"})
    verdict.erase(member);
  verdict.update(words);
}

}  // namespace

Json verdict_of(std::vector<Claim> claims, std::string_view text) {
  std::ranges::stable_sort(claims, {}, [](const Claim& claim) { return claim.stated.begin; });
  const auto length = static_cast<std::uint32_t>(claims.empty() ? 0 : count_code_points(text));
  Json list = Json::array();
  // Slices are cut from where the last one began, so that a long text is not counted again.
  std::uint32_t passed = 0;
  std::string_view rest = text;
  for (const Claim& claim : claims) {
    if (claim.quote.begin < passed) std::tie(passed, rest) = std::pair(0, text);
    rest.remove_prefix(slice(rest, {0, claim.quote.begin - passed}).size());
    passed = claim.quote.begin;
    const auto cut = [&](Span span) {
      return std::string(slice(rest, {span.begin - passed, span.end - passed}));
    };
    const std::string stated = cut(claim.stated);
    std::string name = claim.product->name + ' ' + claim.fact->attribute + ' ' + stated;
    std::erase(name, '\\');  // Markdown escapes $ and ~.
    // With the marks that open its emphasis or its link.
    const std::string_view before = text.substr(0, text.size() - rest.size());
    const std::string opening(before.substr(before.find_last_not_of("*[") + 1));
    list.push_back({{"product", claim.product->name},
                    {"attribute", claim.fact->attribute},
                    {"stated", stated},
                    {"expected", claim.fact->expected},
                    {"status", name_of(claim.status)},
                    {"quote", opening + cut(claim.quote)},
                    {"name", name},
                    {"key", claim.key},
                    {"span", {claim.stated.begin, claim.stated.end}},
                    {"sentence", {claim.sentence.begin, std::min(claim.sentence.end, length)}}});
  }
  Json verdict = {{"claims", std::move(list)}};
  put_in_words(verdict);
  return verdict;
}

Json derived_words() {
  const auto titled = [](const char* en, const char* zh) {
    return Json{{"type", "array"}, {"title", Phrase{en, zh}}};
  };
  return {{"said_wrong", titled("Wrong statements", "错误的说法")},
          {"said_outdated", titled("Outdated statements", "过时的说法")},
          {"said_right", titled("Right statements", "正确的说法")},
          {"unchecked", titled("Facts that were not checked", "未核对的事实")}};
}

Json correctable_labels() {
  const auto claims = [](const char* en, const char* zh) {
    return Json{{"type", "array"}, {"items", {{"type", "string"}}}, {"title", Phrase{en, zh}}};
  };
  return {{"dismissed", claims("Not claims about the product (their marked words)",
                               "不是在说该产品的（填写标出的文字）")},
          {"right", claims("Claims that are in fact right", "应判为正确的说法")},
          {"outdated", claims("Claims that are in fact outdated", "应判为过时的说法")},
          {"wrong", claims("Claims that are in fact wrong", "应判为错误的说法")}};
}

Json corrected(Json verdict, const Json& correction) {
  Json& claims = verdict["claims"];
  const bool is_new = correction.value("is_new", false);
  std::vector<std::string> labels(claims.size());
  for (const auto& [label, names] : correction.at("labels").items()) {
    for (const std::string name : names) {
      if (is_new) check_named(claims, name);
      for (std::size_t index = 0; index < claims.size(); ++index) {
        if (!is_called(claims[index], name)) continue;
        if (is_new && !labels[index].empty() && labels[index] != label)
          throw Failure(Status::invalid_input,
                        Message("judge_facts.two_labels", "\"{}\" is given two labels", name));
        labels[index] = label;
      }
    }
  }
  Json kept = Json::array();
  for (std::size_t index = 0; index < claims.size(); ++index) {
    if (labels[index] == "dismissed") continue;
    kept.push_back(claims[index]);
    if (!labels[index].empty()) kept.back()["status"] = labels[index];
  }
  claims = std::move(kept);
  put_in_words(verdict);
  return verdict;
}

}  // namespace sounding::facts
