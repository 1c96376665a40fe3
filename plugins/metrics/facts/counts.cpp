#include "counts.hpp"

#include "common/prose/prose.hpp"

#include <sounding/digest.hpp>
#include <sounding/text.hpp>

namespace sounding::facts {
namespace {

std::string fact_key(const Json& claim) {
  return claim.at("product").get<std::string>() + '\n' + claim.at("attribute").get<std::string>();
}

std::string value_key(const Json& claim) {
  const std::string value = claim.value("key", claim.at("stated").get<std::string>());
  return sha256(dump({fact_key(claim), value, claim.at("status")})).substr(0, 12);
}

/// Words as a reader saw them, with no Markdown or citation marks, on one line.
std::string readable(std::string words) {
  for (std::size_t at = 0; (at = words.find('~', at)) != words.npos; at += 2) {
    const bool is_escaped = at > 0 && words[at - 1] == '\\';
    words.replace(is_escaped ? --at : at, is_escaped ? 2 : 1, "～");
  }
  prose::Prose prose;
  prose.read(words);
  std::string plain;
  for (const prose::Letter& letter : prose.letters().all()) {
    const std::string_view written = slice(words, {letter.begin, letter.end()});
    if (letter.kind == prose::Kind::cell_edge) {
      plain += plain.ends_with(' ') ? "| " : " | ";
    } else if (letter.kind == prose::Kind::space || letter.kind == prose::Kind::newline) {
      plain += plain.ends_with(' ') ? "" : " ";
    } else {
      const bool is_escaped = written.size() > 1 && letter.code < 0x80 &&
                              (written.starts_with('&') || written.starts_with('\\'));
      plain += is_escaped ? std::string(1, static_cast<char>(letter.code)) : written;
    }
  }
  return std::string(trimmed(plain));
}

bool is_at_a_sentence(const citing::Answer::Source& source,
                      const std::vector<const Json*>& claims) {
  return std::ranges::any_of(claims, [&](const Json* claim) {
    const auto sentence = claim->value("sentence", std::pair<std::int64_t, std::int64_t>());
    return std::ranges::any_of(source.positions, [&](std::int64_t at) {
      return sentence.first < at && at <= sentence.second;
    });
  });
}

}  // namespace

void FactCounts::add(const Record& record, Tally& tally) {
  const Json verdict = Json::parse(record.verdict);
  ++answers;
  dropped += verdict.value("dropped", 0);
  for (const std::string name : verdict.value("unchecked", Json::array())) unchecked.insert(name);

  // A value that an answer repeats counts once.
  std::map<std::string, Claims> by_fact;
  std::map<std::string, Claims> by_value;
  for (const Json& claim : verdict.at("claims")) {
    by_fact[fact_key(claim)].push_back(&claim);
    by_value[value_key(claim)].push_back(&claim);
  }
  for (const auto& [key, claims] : by_fact) add_fact(record, key, claims, tally);
  bool has_mistake = false;
  for (const auto& [key, claims] : by_value) {
    const Json& status = claims.front()->at("status");
    for (const std::string name : {"right", "outdated", "wrong"})
      tally.add(name + "_share", status == name ? 1 : 0);
    if (status == "right") continue;
    has_mistake = true;
    add_mistake(record, key, claims, tally);
  }
  tally.add("stating_rate", by_value.empty() ? 0 : 1);
  if (by_value.empty()) return;
  tally.add("error_rate", has_mistake ? 1 : 0);
  tally.add("claims", static_cast<double>(by_value.size()));
  ++stating;
  misstating += has_mistake ? 1 : 0;
}

void FactCounts::add_fact(const Record& record, const std::string& key, const Claims& claims,
                          Tally& tally) {
  const Json& first = *claims.front();
  FactCount& fact = facts
                        .try_emplace(key, FactCount{first.at("product"), first.at("attribute"),
                                                    first.at("expected")})
                        .first->second;
  const auto count = [&](const char* status, const char* name, std::int64_t& total) {
    const bool has_it = std::ranges::any_of(
        claims, [&](const Json* claim) { return claim->at("status") == status; });
    if (has_it) tally.add_facet(name, key);
    total += has_it ? 1 : 0;
    return has_it;
  };
  const QuestionCounts::Question question = QuestionCounts::question_of(record);
  fact.stating.add(question);
  tally.add_facet(facet::states, key);
  count("right", facet::right, fact.right);
  const bool is_outdated = count("outdated", facet::outdated, fact.outdated);
  if (!count("wrong", facet::wrong, fact.wrong) && !is_outdated) return;
  fact.misstating.add(question);
  tally.add_facet(facet::misstates, key);
}

void FactCounts::add_mistake(const Record& record, const std::string& key, const Claims& claims,
                             Tally& tally) {
  const Json& first = *claims.front();
  Mistake& mistake = mistakes[key];
  if (mistake.answers++ == 0) {
    mistake.fact = &facts.at(fact_key(first));
    mistake.stated = readable(first.at("stated"));
    mistake.quote = readable(first.at("quote"));
    mistake.is_outdated = first.at("status") == "outdated";
  }
  ++mistake.platforms[std::string(record.platform)];
  tally.add_facet(facet::repeats, key);
  add_pages(record, key, claims, tally);
}

/// Those at the claims' sentences, or all of them if the answer does not say where it cites.
std::map<std::string, CitedPage> FactCounts::pages_cited(const Record& record,
                                                         const Claims& claims) const {
  const citing::Answer answer = citing::read_answer(record);
  const bool has_positions = std::ranges::any_of(
      answer.sources, [](const auto& source) { return !source.positions.empty(); });
  std::map<std::string, CitedPage> cited;
  for (const citing::Answer::Source& source : answer.sources) {
    const bool is_there = is_at_a_sentence(source, claims);
    if (!source.cited || (!is_there && has_positions)) continue;
    const std::optional<citing::Place> place = locator_.locate(source);
    if (!place || (place->page.empty() && place->site.empty())) continue;
    const std::string title = source.title.empty() ? place->site : citing::shortened(source.title);
    cited.try_emplace(place->page.empty() ? place->site : place->page,
                      CitedPage{std::string(source.url), title, is_there ? 1 : 0});
  }
  return cited;
}

void FactCounts::add_pages(const Record& record, const std::string& key, const Claims& claims,
                           Tally& tally) {
  std::map<std::string, CitedPage>& pages = mistakes[key].pages;
  for (const auto& [name, page] : pages_cited(record, claims)) {
    if (pages.size() == Mistake::most_pages && !pages.contains(name)) {
      has_left_pages_out = true;
      // One that is known to be at the sentence takes the place of one that is not.
      const auto weakest = std::ranges::min_element(pages, {}, [](const auto& one) {
        return std::pair(one.second.there, one.second.somewhere);
      });
      if (page.there <= weakest->second.there) continue;
      pages.erase(weakest);
    }
    CitedPage& total = pages.try_emplace(name, CitedPage{page.url, page.title}).first->second;
    ++(page.there > 0 ? total.there : total.somewhere);
    tally.add_facet(page.there > 0 ? facet::cites_there : facet::cites_somewhere, key + name);
  }
}

}  // namespace sounding::facts
