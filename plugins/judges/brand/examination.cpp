#include "examination.hpp"

#include "quotes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace sounding::brand {
namespace {

prose::Prose read_prose(std::string_view text) {
  prose::Prose prose;
  prose.read(text);
  return prose;
}

/// The counterpart of `prose::key_of` for a stretch of prose.
std::u32string key_at(Letters letters, Range range) {
  std::u32string key;
  for (std::uint32_t at = range.begin; at < range.end; ++at) {
    if (!letters[at].is_joiner() && letters[at].kind != Kind::newline) key += letters[at].code;
  }
  return key;
}

bool contains(std::u32string_view text, std::u32string_view part) {
  return text.find(part) != text.npos;
}

/// One reply for one answer.
class Examination {
 public:
  Examination(Examiner& examiner, std::string_view answer)
      : examiner_(examiner),
        answer_(answer),
        prose_(read_prose(answer)),
        prose_key_(key_at(prose_.letters(), {0, prose_.letters().size()})),
        stored_key_(prose::key_of(answer)),
        quotes_(answer, prose_),
        brands_(examiner.tracker.brands()),
        entries_(brands_.size()),
        said_(examiner.dimensions.size()),
        evidence_{.text = answer, .quotes = std::vector<prose::Span>(said_.size())} {}

  RawJson verdict_for(const Reply& reply, bool branded) {
    for (const Reply::Named& named : reply.brands) enter(named);
    find_mentions();
    evidence_.opinions.resize(brands_.size());
    for (std::uint32_t brand = 0; brand < brands_.size(); ++brand) check_opinion(brand);
    for (const Reply::Claim& claim : reply.claims) check_claim(claim);
    if (!problems_.empty()) throw BadReply(std::move(problems_));
    return VerdictWriter().write(
        {.prose = prose_,
         .brands = brands_,
         .matches = matches_,
         .dimensions = examiner_.dimensions,
         .said = said_,
         .branded = branded,
         .near_matches = examiner_.tracker.near_matches(prose_.letters(), matches_.mentions),
         .evidence = &evidence_});
  }

 private:
  struct Entry {
    const Reply::Named* named = nullptr;  ///< Null for a tracked brand that the model missed.
    std::vector<std::string> allowed;
    std::vector<std::string> overruled;
  };

  bool is_tracked(std::uint32_t brand) const { return brand < examiner_.tracker.brands().size(); }

  void enter(const Reply::Named& named) {
    const std::uint32_t brand = place_of(named);
    if (entries_[brand].named != nullptr) {
      problems_.push_back(fmt::format("\"{}\" has two entries: give it one", brands_[brand].name));
      return;
    }
    entries_[brand].named = &named;
    for (const std::string& spelling : named.spellings) enter_spelling(brand, spelling);
  }

  std::uint32_t place_of(const Reply::Named& named) {
    if (const auto tracked = examiner_.rules.identify(named)) return *tracked;
    const auto next = static_cast<std::uint32_t>(brands_.size());
    const auto [place, is_new] = untracked_.try_emplace(prose::key_of(named.name), next);
    if (is_new) {
      brands_.push_back({named.name});
      entries_.emplace_back();
    }
    return place->second;
  }

  void enter_spelling(std::uint32_t brand, const std::string& spelling) {
    const std::u32string key = prose::key_of(spelling);
    // One that occurs only in an address or a source is no invention, but will count for nothing.
    if (!contains(prose_key_, key) && !contains(stored_key_, key)) {
      problems_.push_back(fmt::format("the spelling \"{}\" is not in the answer", spelling));
    } else if (!examiner_.rules.allows(brand, spelling)) {
      entries_[brand].overruled.push_back(spelling);
    } else if (const auto [owner, is_new] = spelling_owners_.try_emplace(key, brand); is_new) {
      entries_[brand].allowed.push_back(spelling);
    } else if (owner->second != brand) {
      problems_.push_back(fmt::format("the spelling \"{}\" is given to both \"{}\" and \"{}\"",
                                      spelling, brands_[owner->second].name, brands_[brand].name));
    }
  }

  /// What the user's names find stands as it is. The model's spellings fill the gaps.
  void find_mentions() {
    const Matches& firm = examiner_.tracker.find(prose_.letters());
    matches_.mentions = firm.mentions;
    std::vector<Brand> spelt = brands_;
    for (std::uint32_t brand = 0; brand < spelt.size(); ++brand) {
      if (!is_tracked(brand)) spelt[brand].name.clear();  // The model's name for it is no spelling.
      for (const std::string& spelling : entries_[brand].allowed) {
        if (!examiner_.rules.owner_of(spelling)) spelt[brand].aliases.push_back(spelling);
      }
    }
    Matcher matcher(spelt);
    const Matches& wider = matcher.find(prose_.letters());
    for (const Mention& mention : wider.mentions) {
      if (!overlapping(firm.mentions, mention.range).empty()) continue;
      matches_.mentions.push_back(mention);
      if (is_tracked(mention.brand)) matches_.doubts.push_back({mention, true});
    }
    std::ranges::sort(matches_.mentions, {}, [](const Mention& one) { return one.range.begin; });

    for (const Doubt& doubt : firm.doubts) {
      if (doubt.counted || is_free(doubt.hit.range)) matches_.doubts.push_back(doubt);
    }
    for (const Doubt& doubt : wider.doubts) {
      if (is_tracked(doubt.hit.brand) || !overlapping(firm.mentions, doubt.hit.range).empty())
        continue;
      matches_.doubts.push_back(doubt);
    }
    for (std::uint32_t brand = 0; is_tracked(brand); ++brand) note_overruled(brand);
    std::ranges::stable_sort(matches_.doubts, {},
                             [](const Doubt& one) { return one.hit.range.begin; });
  }

  bool is_free(Range range) const { return overlapping(matches_.mentions, range).empty(); }

  void note_overruled(std::uint32_t brand) {
    for (const std::string& spelling : entries_[brand].overruled) {
      const std::vector<Range> places = quotes_.find(spelling);
      if (!places.empty()) matches_.doubts.push_back({{places.front(), brand}, false});
    }
  }

  void check_opinion(std::uint32_t brand) {
    const Reply::Named* named = entries_[brand].named;
    if (named == nullptr) return;
    Evidence::Opinion& opinion = evidence_.opinions[brand];
    opinion.spellings = counted_spellings(brand);
    // A brand may be named, or warned against, as the loser in another brand's sentence.
    const bool name_is_enough = named->stance != "recommended";
    opinion.quote = locate(named->quote, brand, [&](const Passage& passage) {
      return (name_is_enough && passage.names_brand()) || passage.is_about_brand();
    });
    opinion.stance = named->stance;
  }

  std::vector<std::string> counted_spellings(std::uint32_t brand) const {
    std::vector<std::string> spellings = entries_[brand].allowed;
    std::erase_if(spellings, [&](const std::string& spelling) {
      const std::u32string key = prose::key_of(spelling);
      return std::ranges::none_of(matches_.mentions, [&](const Mention& mention) {
        return mention.brand == brand && contains(key_at(prose_.letters(), mention.range), key);
      });
    });
    return spellings;
  }

  void check_claim(const Reply::Claim& claim) {
    const std::vector<Dimension>& dimensions = examiner_.dimensions;
    const auto dimension = std::ranges::find(dimensions, claim.dimension, &Dimension::name);
    if (dimension == dimensions.end()) {
      problems_.push_back(fmt::format("\"{}\" is not one of the dimensions", claim.dimension));
      return;
    }
    const auto quote = locate(claim.quote, target, [&](const Passage& passage) {
      return passage.has_words() && passage.is_about_brand() &&
             !passage.gives_to_others(*dimension);
    });
    const auto index = static_cast<std::size_t>(dimension - dimensions.begin());
    if (!quote || said_[index]) return;
    said_[index] = true;
    evidence_.quotes[index] = *quote;
  }

  /// The first place where a quote fits. What is said of a brand with no mention is left out of the
  /// verdict, so there the words need only exist.
  template <class Fits>
  std::optional<prose::Span> locate(const std::string& quote, std::uint32_t brand, Fits fits) {
    const std::vector<Range> places = quotes_.find(quote);
    const bool matters = is_mentioned(matches_.mentions, brand);
    if (places.empty() && answer_.find(quote) == answer_.npos) {
      problems_.push_back(fmt::format("the quote \"{}\" is not in the answer", quote));
    } else if (matters) {
      for (const Range place : places) {
        if (fits(Passage(prose_, matches_.mentions, brand, place))) return prose_.span_of(place);
      }
      problems_.push_back(
          fmt::format("the quote \"{}\" does not say this of \"{}\"", quote, brands_[brand].name));
    }
    return std::nullopt;
  }

  Examiner& examiner_;
  std::string_view answer_;
  prose::Prose prose_;
  std::u32string prose_key_;
  std::u32string stored_key_;
  QuoteFinder quotes_;

  std::vector<Brand> brands_;   ///< The tracked ones, and then those that the model found.
  std::vector<Entry> entries_;  ///< By brand.
  std::map<std::u32string, std::uint32_t> untracked_;
  std::map<std::u32string, std::uint32_t> spelling_owners_;

  Matches matches_;
  std::vector<bool> said_;
  Evidence evidence_;
  Problems problems_;
};

}  // namespace

Examiner::Examiner(std::vector<Brand> brands, std::vector<Dimension> key_dimensions)
    : tracker(std::move(brands)),
      dimensions(std::move(key_dimensions)),
      rules(tracker.brands(), dimensions) {}

RawJson Examiner::verdict_for(std::string_view question, std::string_view answer,
                              const Reply& reply) {
  const bool branded = tracker.names_target(question);
  return Examination(*this, answer).verdict_for(reply, branded);
}

}  // namespace sounding::brand
