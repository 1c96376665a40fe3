// Decides which slots hold a brand of the field, from their own words and from their neighbours.
#pragma once

#include "../matching/tracker.hpp"
#include "name_shape.hpp"
#include "slots.hpp"

namespace sounding::brand {

/// A name that is put forward as an option.
struct Option {
  Range name;
  Range core;
  const Term* term = nullptr;  ///< Null if only the answer's structure shows it.
};

class SlotJudge {
 public:
  /// The options that no tracked name covers, in no order and with repeats. They last until the
  /// next call. `usual` are the trades of the tracked brands.
  std::span<const Option> judge(const prose::Prose& prose, std::span<const Candidate> candidates,
                                const Asked& asked, const Trades& usual);

 private:
  enum class Content : std::uint8_t {
    words,     ///< Nothing that is known.
    rival,     ///< A tracked brand, or a known one of the field.
    outsider,  ///< A known brand of another trade.
  };

  struct Weighed {
    Content content = Content::words;
    const Candidate* known = nullptr;
    Shape shape;
    bool is_brand = false;
  };

  struct Group {
    int size = 0;
    int rivals = 0;
    int brands = 0;  ///< So far.
    int outsiders = 0;
    int phrases = 0;
    int likeness = 0;  ///< Summed over the slots of unknown words.
  };

  Trades field_trades(const Asked& asked, const Trades& usual) const;
  const Candidate* known_in(const Slot& slot) const;
  void sort_slots(std::uint32_t group_count);
  bool is_worth_weighing(const Slot& slot) const;
  bool describes_row(std::size_t index) const;
  bool weigh_slots();
  int score(std::size_t index) const;
  int neighbours_score(std::size_t index) const;
  int lead_score(std::size_t index) const;
  bool is_under_brand(std::uint32_t entry) const;
  bool is_in_background(Range name) const;
  bool is_kind_asked_for(const Shape& shape) const;
  bool is_beside_product(std::size_t index) const;
  bool is_in_field(const Term& term) const;
  void add_known_in_prose();

  Letters letters_{{}};
  std::span<const Candidate> candidates_;
  std::u32string_view question_;
  Trades trades_;

  // Kept between texts for their memory.
  std::vector<Entry> entries_;
  std::vector<bool> leads_brand_;  ///< By entry.
  std::bitset<128> forms_with_brands_;
  std::vector<Slot> slots_;
  std::vector<Weighed> weighed_;  ///< By slot.
  std::vector<Group> groups_;
  std::vector<Option> options_;
};

/// Each place of the same letters in the text, as a whole word.
std::vector<Range> places_of(Letters letters, Range name);

}  // namespace sounding::brand
