// English only: its reasons are told to the model, and stored in the verdict.
#include "reply_verifier.hpp"

#include "named_brands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace sounding::brand {
namespace {

prose::Prose read_prose(std::string_view text) {
  prose::Prose prose;
  prose.read(text);
  return prose;
}

/// One reply for one answer.
class Verification {
 public:
  Verification(ReplyVerifier& verifier, const Asked& asked, std::string_view answer,
               const Reply& reply)
      : verifier_(verifier),
        answer_(answer),
        reply_(reply),
        prose_(read_prose(answer)),
        quotes_(answer, prose_),
        said_(verifier.dimensions.size()),
        evidence_{.quotes = std::vector<Span>(said_.size())},
        named_(verifier.tracker, verifier.rules, asked, answer, prose_, quotes_, reply,
               evidence_.dropped) {}

  Verified verify(bool branded, std::size_t room) {
    const bool is_full = reply_.brands.size() == room;
    // A model that repeats itself also fills the list, but more room would not help it.
    Verified verified{.needs_room = is_full && named_.ends_with_new_brand(),
                      .is_unfounded = !reply_.brands.empty() && !named_.has_any(),
                      .mentions = mentions().size()};
    if (verified.is_unfounded) verified.worth_asking = evidence_.dropped.as_problems();
    if (is_full)
      drop("brands", fmt::format("the list was full at {}, and there may be more", room));
    if (verified.needs_room && room < most_items)
      verified.worth_asking.emplace_back("the list of brands was cut short");
    evidence_.may_lack_brands = is_full || verified.is_unfounded;
    for (const std::string& spelling : named_.disputed()) {
      verified.worth_asking.push_back(fmt::format("give \"{}\" to one brand only", spelling));
    }
    evidence_.stances.resize(named_.brands().size());
    for (std::uint32_t brand = 0; brand < named_.brands().size(); ++brand) check_stance(brand);
    check_claims();
    std::optional<std::span<const Opinion>> opinions;
    if (verifier_.wants_opinions) {
      for (std::uint32_t brand = 0; brand < named_.brands().size(); ++brand) check_opinions(brand);
      opinions = opinions_;
    }
    verified.verdict = VerdictWriter().write({.text = answer_,
                                              .prose = prose_,
                                              .brands = named_.brands(),
                                              .matches = named_.matches(),
                                              .others = named_.untracked(),
                                              .dimensions = verifier_.dimensions,
                                              .said = said_,
                                              .opinions = opinions,
                                              .branded = branded,
                                              .near_matches = named_.matches().near_matches,
                                              .evidence = &evidence_});
    return verified;
  }

 private:
  std::span<const Mention> mentions() const { return named_.matches().mentions; }

  void drop(std::string of, std::string reason) {
    evidence_.dropped.add(std::move(of), std::move(reason));
  }

  /// A stance stands on its quote. With none that fits, or with two that disagree, it is unknown.
  void check_stance(std::uint32_t brand) {
    Evidence::Stance& opinion = evidence_.stances[brand];
    const std::string& name = named_.brands()[brand].name;
    opinion.spellings = named_.counted_spellings(brand);
    for (const Reply::Named* named : named_.entries_of(brand)) {
      if (named->stance.empty()) {
        drop(name, "the stance is not recommended, named or warned_against");
        continue;
      }
      // A brand may be named, or warned against, as the loser in another brand's sentence.
      const bool name_is_enough = named->stance != "recommended";
      const auto quote = locate(name, named->quote, brand, [&](const Passage& passage) {
        return (name_is_enough && passage.names_brand()) || passage.is_about_brand();
      });
      if (!quote || opinion.stance == named->stance) continue;
      if (opinion.stance) {
        drop(name, "it is given two stances");
        opinion = {.spellings = std::move(opinion.spellings)};
        return;
      }
      opinion.stance = named->stance;
      opinion.quote = quote;
    }
  }

  /// Where no praise, or no criticism, holds up, there is none only if the model read the brand to
  /// the end and claimed none.
  void check_opinions(std::uint32_t brand) {
    if (!is_mentioned(mentions(), brand)) return;
    const auto entries = named_.entries_of(brand);
    const bool is_whole = !entries.empty() && std::ranges::all_of(entries, [](const auto* named) {
      return named->has_opinions && named->opinions.size() != most_opinions;
    });
    std::set<Polarity> claimed;
    std::set<Polarity> kept;
    for (const Reply::Named* named : entries) {
      for (const Reply::View& view : named->opinions)
        (keep(brand, view) ? kept : claimed).insert(view.polarity);
    }
    for (const Polarity polarity : {Polarity::praise, Polarity::criticism}) {
      const bool is_open =
          !is_whole || claimed.contains(polarity) || claimed.contains(Polarity::unknown);
      if (is_open && !kept.contains(polarity))
        evidence_.unknown_opinions.emplace_back(brand, polarity);
    }
  }

  bool keep(std::uint32_t brand, const Reply::View& view) {
    const std::string& name = named_.brands()[brand].name;
    if (view.polarity == Polarity::unknown) {
      drop(name, "an opinion's polarity is not praise or criticism");
      return false;
    }
    const auto quote = locate(name, view.quote, brand, [](const Passage& passage) {
      return passage.has_words() && (passage.is_about_brand() || passage.compares_with_brand());
    });
    if (!quote) return false;
    const std::string& theme = *themes_.insert(verifier_.vocabulary.name_for(view.theme)).first;
    add_opinion(opinions_, {brand, theme, view.polarity, *quote});
    return true;
  }

  /// A claim that cannot be checked makes its dimension unknown, not absent.
  void check_claims() {
    const std::vector<Dimension>& dimensions = verifier_.dimensions;
    if (dimensions.empty()) return;
    if (!reply_.has_all_claims) drop("dimensions", "there is no such list");
    // A model that did not see the target has not said that nothing is said of it.
    const bool missed_target =
        named_.entries_of(target).empty() && (reply_.claims.empty() || evidence_.may_lack_brands);
    std::vector<bool> claimed(dimensions.size(), missed_target || !reply_.has_all_claims);
    for (const Reply::Claim& claim : reply_.claims) {
      const auto dimension = std::ranges::find(dimensions, claim.dimension, &Dimension::name);
      if (dimension == dimensions.end()) {
        drop("dimensions", fmt::format("\"{}\" is not one of them", claim.dimension));
        claimed.assign(claimed.size(), true);  // It may be any of them, in other words.
        continue;
      }
      const auto index = static_cast<std::size_t>(dimension - dimensions.begin());
      claimed[index] = true;
      const auto quote = locate(dimension->name, claim.quote, target, [&](const Passage& passage) {
        return passage.has_words() && passage.is_about_brand() &&
               !passage.gives_to_others(*dimension);
      });
      if (!quote || said_[index]) continue;
      said_[index] = true;
      evidence_.quotes[index] = *quote;
    }
    if (!is_mentioned(mentions(), target)) return;
    for (std::size_t index = 0; index < dimensions.size(); ++index) {
      if (claimed[index] && !said_[index])
        evidence_.unknown_dimensions.emplace_back(dimensions[index].name);
    }
  }

  /// The first place where a quote fits. What is said of a brand with no mention is in no verdict.
  template <class Fits>
  std::optional<Span> locate(const std::string& of, const std::string& quote, std::uint32_t brand,
                             Fits fits) {
    const std::vector<Range> places = quotes_.find(quote);
    if (quote.empty()) {
      drop(of, "the quote is missing or too long");
    } else if (places.empty() && answer_.find(quote) == answer_.npos) {
      drop(of, fmt::format("the quote \"{}\" is not in the answer", quote));
    } else if (is_mentioned(mentions(), brand)) {
      // In 伊利巧乐兹, the product's own brand is not another subject.
      std::vector<Mention> subjects(mentions().begin(), mentions().end());
      std::erase_if(subjects,
                    [&](const Mention& one) { return one.brand == named_.brands()[brand].parent; });
      for (const Range place : places) {
        if (fits(Passage(prose_, subjects, brand, place))) return prose_.span_of(place);
      }
      drop(of, fmt::format("the quote \"{}\" does not say this of \"{}\"", quote,
                           named_.brands()[brand].name));
    }
    return std::nullopt;
  }

  ReplyVerifier& verifier_;
  std::string_view answer_;
  const Reply& reply_;
  prose::Prose prose_;
  QuoteFinder quotes_;
  std::vector<bool> said_;
  std::set<std::string> themes_;  ///< The names that `opinions_` refer to.
  std::vector<Opinion> opinions_;
  Evidence evidence_;
  NamedBrands named_;
};

}  // namespace

ReplyVerifier::ReplyVerifier(std::vector<Brand> brands, const Settings& settings, Vocabulary& words)
    : tracker(std::move(brands), settings.known_brands),
      dimensions(key_dimensions(settings)),
      rules(tracker.brands(), dimensions, settings.not_brands),
      vocabulary(words),
      wants_opinions(settings.opinions) {}

std::vector<std::string> ReplyVerifier::tracked_in(std::string_view question,
                                                   std::string_view text) {
  const prose::Prose prose = read_prose(text);
  std::vector<std::string> names;
  for (const Mention& mention : tracker.find(prose, tracker.read_question(question)).mentions) {
    const std::string& name = tracker.brands()[mention.brand].name;
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

Verified ReplyVerifier::verify(std::string_view question, std::string_view answer,
                               const Reply& reply, std::size_t room_for_brands) {
  const Asked& asked = tracker.read_question(question);
  return Verification(*this, asked, answer, reply).verify(asked.names_target, room_for_brands);
}

}  // namespace sounding::brand
