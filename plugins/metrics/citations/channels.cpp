#include "channels.hpp"

#include "passages.hpp"

#include <set>

namespace sounding::citing {
namespace {

/// Whom an answer cites something for.
struct Support {
  bool is_for_target = false;
  bool is_by_answer = false;
  std::set<std::string_view> rivals;

  bool is_for_rivals() const { return !is_for_target && !rivals.empty(); }

  void add(const Support& other) {
    is_for_target = is_for_target || other.is_for_target;
    is_by_answer = is_by_answer || other.is_by_answer;
    rivals.insert(other.rivals.begin(), other.rivals.end());
  }
};

struct CitedPage {
  const Citation* citation;
  const KindOfPage* kind;
  Support support;
};

/// What one answer cites of a channel or a kind.
struct Cited {
  Phrase name;
  Support support;
};

struct CitedChannel : Cited {
  Site site;
  std::vector<CitedPage> pages;
};

Support support_of(const Citation& citation, const Answer& answer, const Passages& passages,
                   std::string_view target) {
  // Where an answer marks its citations, a page with no mark supports nothing in it.
  const bool has_marks = std::ranges::any_of(
      answer.sources, [](const Answer::Source& source) { return !source.positions.empty(); });
  Support support{.is_by_answer =
                      (citation.positions.empty() && !has_marks) || !passages.are_known()};
  const auto add = [&](const Answer::Mention& mention) {
    if (mention.brand == target) {
      support.is_for_target = true;
    } else if (mention.is_rival) {
      support.rivals.insert(mention.brand);
    }
  };
  if (support.is_by_answer) {
    std::ranges::for_each(answer.mentions, add);
    return support;
  }
  for (const std::int64_t position : citation.positions) {
    for (const Answer::Mention* mention : passages.at(position)) add(*mention);
  }
  return support;
}

/// Adds one answer to the rows that it cites.
struct Counter {
  Asking asking;
  Tally& tally;

  void operator()(Standing& standing, const std::string& key, const Cited& cited,
                  const StandingFacets& facets) const {
    const auto add_to = [&](Answers& answers, const char* name) {
      answers.add(asking);
      tally.add_facet(name, key);
    };
    // An unknown site has its domain for a name until an answer gives its publisher.
    if (standing.name.empty() || standing.name.en == key) standing.name = cited.name;
    add_to(standing.cited, facets.cited);
    if (cited.support.is_for_target) add_to(standing.for_target, facets.for_target);
    if (cited.support.is_for_rivals()) add_to(standing.for_rivals, facets.for_rivals);
    if (cited.support.is_by_answer) ++standing.by_answer;
  }
};

void note_examples(const CitedChannel& cited, Channel& channel) {
  const bool is_for_rivals = cited.support.is_for_rivals();
  for (const auto& [citation, kind, support] : cited.pages) {
    if (!support.is_for_target && support.rivals.empty()) continue;
    ++channel.supporting;
    if (kind != nullptr) ++channel.page_kinds[kind->id].answers;
    if (!is_for_rivals || citation->place.page.empty()) continue;
    Example& page = channel.pages[citation->place.page];
    if (page.title.empty()) page.title = shortened(citation->title);
    if (page.answers++ == 0) page.url = citation->url;
  }
  if (!is_for_rivals) return;
  for (const std::string_view rival : cited.support.rivals)
    ++channel.rivals[std::string(rival)].answers;
}

}  // namespace

void Channels::add(const Answer& answer, const Counted& counted, Asking asking, Tally& tally) {
  ChannelCounts& counts = target_.empty() || answer.branded ? others_ : unbranded_;
  ++counts.seen;
  if (!counted.is_known) return;
  if (std::ranges::any_of(counted.citations,
                          [](const Citation& each) { return each.place.site.empty(); })) {
    ++counts.without_site;
    return;
  }
  tally.add_facet(facet::in_channels);
  counts.answers.add(asking);
  if (std::ranges::count(answer.brands, target_) == 0) counts.without_target.add(asking);

  const Passages passages(answer);
  std::map<std::string, CitedChannel> channels;
  std::map<std::string, Cited> site_kinds;
  std::map<std::string, Cited> page_kinds;
  const auto note = [](Cited& cited, const Phrase& name, const Support& support) {
    if (cited.name.empty()) cited.name = name;
    cited.support.add(support);
  };
  for (const Citation& citation : counted.citations) {
    Site site = sites_.of(citation.place, trimmed(citation.publisher));
    const KindOfPage* kind = page_kinds_.of(citation.title);
    Support support = support_of(citation, answer, passages, target_);
    note(site_kinds[site.kind->id], site.kind->name, support);
    note(page_kinds[kind != nullptr ? kind->id : "unknown"],
         kind != nullptr ? kind->name : unknown_page_kind, support);
    CitedChannel& channel = channels[site.key];
    note(channel, site.name, support);
    channel.site = std::move(site);
    channel.pages.push_back({&citation, kind, std::move(support)});
  }

  const Counter count{asking, tally};
  for (const auto& [key, cited] : channels) {
    Channel& channel = counts.channels[key];
    if (channel.weight() == 0) channel.site = cited.site;
    count(channel, key, cited, facet::channel);
    note_examples(cited, channel);
  }
  for (const auto& [id, cited] : site_kinds)
    count(counts.site_kinds[id], id, cited, facet::site_kind);
  for (const auto& [id, cited] : page_kinds)
    count(counts.page_kinds[id], id, cited, facet::page_kind);
}

}  // namespace sounding::citing
