// Counts which sites and pages answers cite. Every count is of answers.
#pragma once

#include "address.hpp"
#include "answer.hpp"
#include "top_list.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sounding::citing {

struct Study {
  std::string target;                                       ///< Empty with no brand judge.
  std::map<std::string, std::vector<std::string>> domains;  ///< By brand.
  std::vector<std::string> watch_urls;
};

struct Uses {
  std::uint64_t cited = 0;
  std::uint64_t only_retrieved = 0;

  void add(bool is_cited) { ++(is_cited ? cited : only_retrieved); }
};

/// A site or a page.
struct Entry {
  std::string owner;  ///< The brand whose domain it is on.
  Uses total;
  std::vector<Uses> by_platform;  ///< May be shorter than the list of platforms.

  std::uint64_t weight() const { return total.cited + total.only_retrieved; }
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
  Uses sources;
};

/// The distinct sources that one answer cites.
struct Citations {
  int all = 0;
  int with_site = 0;
  int with_page = 0;
  int own = 0;
  int watched = 0;
};

class Census {
 public:
  /// Refuses a watched address that is none with `bad_param`.
  explicit Census(const Study& study);

  /// Nothing where the answer's sources are unknown.
  std::optional<Citations> add(const Answer& answer);

  bool has_target() const { return !target_.empty(); }
  bool knows_own_domains() const;

  std::vector<Platform> platforms;
  TopList<Entry> sites;
  TopList<Page> pages;
  std::map<std::string, Page> watched;
  std::uint64_t answers = 0;  ///< Those whose sources are known.
  std::uint64_t unknown_answers = 0;
  std::uint64_t without_address = 0;  ///< Sources, as is the next.
  std::uint64_t without_page = 0;

 private:
  struct Use {
    Answer::Source source;
    std::optional<Address> address;
    std::string owner;
  };

  Use locate(const Answer::Source& source) const;
  std::map<std::string, Use> distinct_uses(const Answer& answer) const;
  std::size_t place_of(std::string_view platform);
  void count_page(Page& page, const Use& use, const Answer& answer, std::size_t platform) const;
  void count_citation(const Use& use, Citations& citations) const;

  std::string target_;
  std::map<std::string, std::string, std::less<>> owners_;  ///< By domain.
};

}  // namespace sounding::citing
