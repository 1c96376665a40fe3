// Counts what answers state of each fact. Every count is of answers.
#pragma once

#include "common/citing/locator.hpp"
#include "common/citing/top_list.hpp"

#include <sounding/figures.hpp>
#include <sounding/statistics.hpp>

#include <map>
#include <set>

namespace sounding::facts {

/// Each is followed by the key of a fact or of a mistake.
// English only: they are keys, which no page shows.
namespace facet {
inline constexpr const char* states = "states:";
inline constexpr const char* right = "right:";
inline constexpr const char* outdated = "outdated:";
inline constexpr const char* wrong = "wrong:";
inline constexpr const char* misstates = "misstates:";
inline constexpr const char* repeats = "repeats:";
inline constexpr const char* cites_there = "cites there:";
inline constexpr const char* cites_somewhere = "cites somewhere:";
}  // namespace facet

struct FactCount {
  std::string product;
  std::string attribute;
  std::string expected;
  QuestionCounts stating;
  QuestionCounts misstating;
  std::int64_t right = 0;
  std::int64_t outdated = 0;
  std::int64_t wrong = 0;
};

struct CitedPage {
  std::string url;
  std::string title;
  std::int64_t there = 0;      ///< At the mistake's sentence.
  std::int64_t somewhere = 0;  ///< In an answer that does not say where.
};

/// One false value of one fact.
struct Mistake {
  static constexpr std::size_t most_pages = 50;

  const FactCount* fact = nullptr;
  std::string stated;  ///< As it was first written, like the quote.
  std::string quote;
  bool is_outdated = false;
  std::int64_t answers = 0;
  std::map<std::string, std::int64_t> platforms;
  std::map<std::string, CitedPage> pages;

  std::uint64_t weight() const { return static_cast<std::uint64_t>(answers); }
};

class FactCounts {
 public:
  explicit FactCounts(Call call) : publishers_(call), locator_(publishers_, {}) {}

  void add(const Record& record, Tally& tally);

  std::map<std::string, FactCount> facts;  ///< By product and attribute.
  citing::TopList<Mistake> mistakes;       ///< By a key that quotes nothing.
  std::set<std::string> unchecked;
  std::int64_t answers = 0;
  std::int64_t stating = 0;
  std::int64_t misstating = 0;
  std::int64_t dropped = 0;
  bool has_left_pages_out = false;

 private:
  using Claims = std::vector<const Json*>;

  void add_fact(const Record& record, const std::string& key, const Claims& claims, Tally& tally);
  void add_mistake(const Record& record, const std::string& key, const Claims& claims,
                   Tally& tally);
  void add_pages(const Record& record, const std::string& key, const Claims& claims, Tally& tally);

  std::map<std::string, CitedPage> pages_cited(const Record& record, const Claims& claims) const;

  citing::Publishers publishers_;
  citing::Locator locator_;
};

}  // namespace sounding::facts
