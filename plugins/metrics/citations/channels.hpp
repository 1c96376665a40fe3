// Counts the answers that cite each channel, and for whom. A channel is a site, as a place to
// publish.
#pragma once

#include "common/citing/citation_counts.hpp"
#include "page_kinds.hpp"
#include "questions.hpp"
#include "sites.hpp"

#include <sounding/figures.hpp>

namespace sounding::citing {

/// The answers that cite a channel, or a kind of site or page.
struct Standing {
  Phrase name;
  Answers cited;
  Answers for_target;
  Answers for_rivals;          ///< And not for the target.
  std::int64_t by_answer = 0;  ///< Those that do not say where they cite it.

  std::uint64_t weight() const { return static_cast<std::uint64_t>(cited.total()); }
};

struct Example {
  std::string title;
  std::string url;
  std::uint64_t answers = 0;

  std::uint64_t weight() const { return answers; }
};

struct Channel : Standing {
  Site site;
  TopList<Example, 32> rivals;  ///< By name. These two are of the answers `for_rivals`.
  TopList<Example, 32> pages;
  /// Of the citations that support any brand, by the id of their page's kind.
  std::map<std::string, Example> page_kinds;
  std::uint64_t supporting = 0;
};

/// The facets of a `Standing`, each followed by its key.
// English only: they are keys, which no page shows.
struct StandingFacets {
  const char* cited;
  const char* for_target;
  const char* for_rivals;
};

// English only: they are keys, which no page shows.
namespace facet {
inline constexpr const char* in_channels = "in channels";
inline constexpr StandingFacets channel{"channel:", "channel+target:", "channel+rivals:"};
inline constexpr StandingFacets site_kind{"sites:", "sites+target:", "sites+rivals:"};
inline constexpr StandingFacets page_kind{"pages:", "pages+target:", "pages+rivals:"};
}  // namespace facet

/// The counts over one type of question.
struct ChannelCounts {
  std::int64_t seen = 0;
  std::int64_t without_site = 0;  ///< Left out, since a citation could be of any channel.
  Answers answers;                ///< Those that the rates are of.
  Answers without_target;
  TopList<Channel, 2'000> channels;
  std::map<std::string, Standing> site_kinds;
  std::map<std::string, Standing> page_kinds;
};

class Channels {
 public:
  Channels(const Sites& sites, const PageKinds& page_kinds, std::string target)
      : sites_(sites), page_kinds_(page_kinds), target_(std::move(target)) {}

  void add(const Answer& answer, const Counted& counted, Asking asking, Tally& tally);

  const std::string& target() const { return target_; }

  /// A question that names the target draws pages about it, so the others lead if there are any.
  const ChannelCounts& leading() const { return unbranded_.seen > 0 ? unbranded_ : others_; }
  const char* question_type() const { return unbranded_.seen > 0 ? "unbranded" : ""; }

 private:
  const Sites& sites_;
  const PageKinds& page_kinds_;
  std::string target_;
  ChannelCounts unbranded_;
  ChannelCounts others_;
};

}  // namespace sounding::citing
