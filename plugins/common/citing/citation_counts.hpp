// Counts which sites and pages answers cite. Every count is of answers.
#pragma once

#include "coverage.hpp"
#include "top_list.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace sounding::citing {

struct Uses {
  std::uint64_t cited = 0;
  std::uint64_t cited_in_share = 0;  ///< By answers that the table's share is of.
  std::uint64_t only_retrieved = 0;
  std::uint64_t maybe_cited = 0;  ///< Retrieved for an answer whose citations are unknown.

  void add(bool is_cited, bool is_known, bool is_in_share);
};

/// A site or a page.
struct Entry {
  std::string owner;  ///< The brand whose domain it is on.
  Uses total;
  std::vector<Uses> by_platform;  ///< May be shorter than the list of platforms.

  std::uint64_t weight() const { return total.cited + total.only_retrieved + total.maybe_cited; }
};

struct Page : Entry {
  std::string url;  ///< As it was first given.
  std::string title;
  std::string site;
  std::uint64_t with_target = 0;  ///< Citing answers that name the target.
  std::uint64_t gaps = 0;         ///< Citing answers that name only its competitors.
  std::map<std::string, std::uint64_t, std::less<>> competitors;  ///< In those answers.
};

struct Platform {
  std::string name;
  std::uint64_t answers = 0;
  std::uint64_t unknown = 0;      ///< Answers whose citations are unknown.
  std::uint64_t own_unknown = 0;  ///< The others that are outside the own rate.
  std::uint64_t watched_unknown = 0;
  std::uint64_t in_domains = 0;  ///< The answers that each table's share is of.
  std::uint64_t in_pages = 0;
  std::uint64_t in_watched = 0;
  Uses sources;
};

/// An answer's part of one figure of the `citations` metric.
struct Part {
  std::string_view figure;
  int numerator = 0;
  int denominator = 1;
};

/// A page that an answer cites, in whatever forms. It borrows from the answer.
struct Citation {
  Place place;
  std::string_view url;
  std::string_view title;
  std::string_view publisher;
  std::vector<std::int64_t> positions;  ///< None where they are unknown.
};

/// What an answer counts in.
struct Counted {
  bool is_known = false;
  bool in_domains = false;  ///< Whether it is among the answers that each table's share is of.
  bool in_pages = false;
  bool in_watched = false;
  std::vector<Part> parts;  ///< None for a figure that it is outside of.
  std::vector<Citation> citations;
};

/// What an answer is counted for in the tables. Those of a use are followed by a site or a page.
// English only: they are keys, which no page shows.
namespace facet {
inline constexpr const char* in_domains = "in domains";
inline constexpr const char* in_pages = "in pages";
inline constexpr const char* in_watched = "in watched";
inline constexpr const char* with_target = "with target";
inline constexpr const char* without_target = "without target";

struct OfUse {
  const char* cited;
  const char* only_retrieved;
  const char* maybe_cited;
};
inline constexpr OfUse site{"cites site:", "retrieved site:", "may cite site:"};
inline constexpr OfUse page{"cites page:", "retrieved page:", "may cite page:"};
}  // namespace facet

using FacetSink = std::function<void(std::string_view facet, std::string_view key)>;

class CitationCounts {
 public:
  /// Refuses a watched address that is none with `bad_param`.
  CitationCounts(const Publishers& publishers, const Coverage& coverage, const Study& study);

  Counted add(const Answer& answer, const FacetSink& facets = {});

  /// Gives the facets that `add` would.
  void explain(const Answer& answer, const FacetSink& facets) const {
    give_facets(read(answer), answer, facets);
  }

  bool has_target() const { return !target_.empty(); }

  const Locator locator;
  std::vector<Platform> platforms;
  TopList<Entry> sites;
  TopList<Page> pages;
  std::map<std::string, Page> watched;
  std::uint64_t without_site = 0;  ///< Sources, as are the next.
  std::uint64_t without_page = 0;
  std::uint64_t not_sources = 0;

 private:
  struct Use {
    const Answer::Source* source;
    Place place;
    std::string_view title;
    bool cited = false;
    std::vector<std::int64_t> positions;
  };

  struct Reading {
    std::map<std::string, Use> uses;  ///< Each page once.
    std::uint64_t not_sources = 0;
    Counted counted;
  };

  Reading read(const Answer& answer) const;
  static std::map<std::string_view, const Use*> best_of_sites(const Reading& reading);
  void give_facets(const Reading& reading, const Answer& answer, const FacetSink& facets) const;
  bool names_target(const Answer& answer) const;
  void add_parts(Reading& reading) const;
  void count_uses(const Reading& reading, const Answer& answer, std::size_t platform);
  void count_brands(Page& page, const Answer& answer) const;
  std::size_t index_of(std::string_view platform);

  const Coverage& coverage_;
  std::string target_;
};

}  // namespace sounding::citing
