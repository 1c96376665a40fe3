// Finds the places in an answer where a name may stand.
#include "../dimensions/table.hpp"
#include "../words/dictionary.hpp"
#include "../words/wording.hpp"
#include "layout.hpp"

namespace sounding::brand {
namespace {

using prose::is_one_of;
using prose::Words;

constexpr std::uint32_t longest_item = 24;

bool is_separator(const Letter& letter) {
  return letter.code == U'、' || letter.code == U'/' || letter.code == U'>';
}

bool is_space_or_quote(const Letter& letter) {
  return letter.kind == Kind::space || is_quote(letter);
}

class SlotFinder {
 public:
  explicit SlotFinder(Layout& layout)
      : letters_(layout.letters),
        entries_(layout.entries),
        candidates_(layout.candidates),
        slots_(layout.slots),
        groups_(entries_.size()) {}

  /// Returns the number of groups.
  std::uint32_t find() {
    for (entry_ = 0; entry_ < entries_.size(); ++entry_) {
      const Entry& entry = entries_[entry_];
      if (entry.is_row) {
        add_row(entry);
        continue;
      }
      columns_.clear();
      std::uint32_t rest = entry.range.begin;
      if (entry.lead.size() > 0) rest = add_lead(entry);
      add_running_text({rest, entry.range.end});
    }
    return group_count_;
  }

 private:
  struct Column {
    std::uint32_t group;
    bool has_names;
  };

  static const Words& name_titles() {
    static const Words words = word_list("name_titles");
    return words;
  }

  void add(Range range, Setting setting, std::uint32_t group, bool is_announced) {
    while (range.size() > 0 && !letters_[range.begin].is_wordlike()) ++range.begin;
    if (range.size() > 2 && letters_[range.end - 1].code == U'等') --range.end;
    while (range.size() > 0 && !letters_[range.end - 1].is_wordlike()) --range.end;
    if (range.size() >= 2) slots_.push_back({range, setting, entry_, group, is_announced});
  }

  /// Adds each item of `A、B（note）/ C`, as far as the first full stop or semicolon.
  std::uint32_t add_items(Range range, Setting setting, std::uint32_t group, bool is_announced) {
    std::uint32_t begin = range.begin;
    bool in_brackets = false;
    std::uint32_t at = begin;
    for (; at < range.end && !is_one_of(letters_[at], U"。;"); ++at) {
      const Letter& letter = letters_[at];
      if (letter.is_wordlike()) continue;
      const bool parts = !in_brackets && (is_separator(letter) || is_one_of(letter, U",("));
      // A Chinese comma parts clauses, and what is before one in a cell is no name.
      const bool is_clause_end = !in_brackets && letter.code == U',' &&
                                 letters_[at + 1].is_ideograph() && setting != Setting::lead;
      if (is_clause_end && setting == Setting::cell) return at;
      if (parts && at > begin) add({begin, at}, setting, group, is_announced);
      in_brackets = letter.code == U'(' || (in_brackets && letter.code != U')');
      if (parts) begin = at + 1;
      if (in_brackets || letter.code == U')') begin = range.end;
      if (is_clause_end) return at;
    }
    if (begin < at) add({begin, at}, setting, group, is_announced);
    return at;
  }

  /// Returns where the running text starts.
  std::uint32_t add_lead(const Entry& entry) {
    // Siblings share the group of the first.
    std::uint32_t sibling = entry_ - 1;
    while (sibling != no_index && sibling != entry.parent && entries_[sibling].level > entry.level)
      sibling = entries_[sibling].parent;
    const bool has_sibling =
        sibling != no_index && entries_[sibling].level == entry.level && groups_[sibling];
    groups_[entry_] = has_sibling ? *groups_[sibling] : group_count_++;

    // A registered name may have a place in brackets in its middle.
    const Range whole = registered_name_around(letters_, {entry.lead.end - 1, entry.lead.end});
    if (letters_[entry.lead.end].code == U'(' && whole.size() > 0) {
      add({entry.lead.begin, whole.end}, Setting::lead, *groups_[entry_], false);
      return whole.end;
    }
    add_items(entry.lead, Setting::lead, *groups_[entry_], false);
    if (entry.value.size() == 0) return entry.lead.end;
    const bool is_announced = entry.is_title || name_titles().occur_in(letters_, entry.lead);
    const bool lists_options = entry.section == Section::options && is_bare_list(entry.value);
    if (!is_announced && !lists_options) return entry.lead.end;
    Range value = entry.value;
    if (letters_[value.begin].after_markup && !letters_.any_in(value, is_separator))
      value.end = std::min(value.end, end_of_emphasis(value.begin));
    return add_items(value, Setting::value, entry.is_title ? *groups_[entry_] : group_count_++,
                     is_announced);
  }

  bool is_bare_list(Range text) const {
    return letters_.any_in(text, is_separator) && letters_.all_in(text, [](const Letter& one) {
      return one.kind <= Kind::dot || is_separator(one);
    });
  }

  /// Where brands head the other columns, the first has the rows' labels: 维度.
  bool is_corner() const {
    const auto has_brand = [this](Range cell) {
      return std::ranges::any_of(overlapping(candidates_, cell), &Candidate::is_brand);
    };
    return cells_.size() > 2 && !has_brand(cells_.front()) &&
           std::ranges::any_of(cells_, has_brand) && entry_ + 1 < entries_.size() &&
           entries_[entry_ + 1].is_row;
  }

  void add_row(const Entry& entry) {
    split_cells(letters_, entry.range, cells_);
    const bool is_header = columns_.empty();
    const std::uint32_t header_group = is_header ? group_count_++ : 0;
    for (std::size_t index = 0; index < cells_.size(); ++index) {
      const Range cell = cells_[index];
      if (is_header) columns_.push_back({group_count_++, name_titles().occur_in(letters_, cell)});
      if (index >= columns_.size()) break;
      if (is_header && index == 0 && is_corner()) continue;
      const Column column = columns_[index];
      if (index <= 1 || is_header || column.has_names || !overlapping(candidates_, cell).empty()) {
        add_items(cell, Setting::cell, is_header ? header_group : column.group,
                  column.has_names && !is_header);
      }
    }
  }

  std::uint32_t end_of_emphasis(std::uint32_t begin) const {
    std::uint32_t end = begin + 1;
    while (end < begin + 2 * longest_item && !letters_[end].after_markup &&
           letters_[end].kind != Kind::newline)
      ++end;
    return end;
  }

  void add_running_text(Range text) {
    auto candidates = overlapping(candidates_, text);
    for (const Candidate& candidate : candidates) {
      if (candidate.term->role == Role::cue) add_beside_cue(candidate.range);
    }
    for (std::uint32_t at = text.begin; at < text.end; ++at) {
      const Letter& letter = letters_[at];
      if (letter.is_wordlike()) {
        if (letter.after_markup && at > text.begin) add_emphasis(at, text.end);
      } else if (is_separator(letter) ||
                 (letter.code == U',' && letters_[letters_.skip_space(at + 1)].capital)) {
        at = add_list(at, text);
      } else if (is_quote(letter) && letters_[at + 1].is_wordlike()) {
        const std::uint32_t end = letters_.skip(at + 1, &Letter::is_wordlike);
        if (is_quote(letters_[end]) && !is_separator(letters_[end + 1]) && is_introduced(at))
          add({at + 1, end}, Setting::phrase, group_count_++, true);
      }
    }
    for (const Candidate& candidate : candidates) {
      if (candidate.is_brand()) add_partner(candidate.range, text);
    }
  }

  void add_emphasis(std::uint32_t begin, std::uint32_t limit) {
    const std::uint32_t end = end_of_emphasis(begin);
    if (end > limit || !letters_[end].after_markup ||
        !letters_.all_in({begin, end}, [](const Letter& one) { return one.kind <= Kind::dot; }))
      return;
    add({begin, end}, Setting::emphasis, group_count_++, is_introduced(begin));
  }

  void add_beside_cue(Range cue) {
    if (const Range registered = registered_name_around(letters_, {cue.begin - 1, cue.begin});
        registered.end == cue.end) {
      return add({name_start(cue.begin), cue.end}, Setting::phrase, group_count_++, false);
    }
    static const Words predicates = word_list("predicates");
    if (!predicates.has(letters_, cue))
      return add(name_from(letters_, letters_.skip_space(cue.end)), Setting::phrase, group_count_++,
                 true);
    const Range subject = name_until(
        letters_,
        letters_.skip_space_back(cue.begin - (letters_[cue.begin - 1].code == U',' ? 1 : 0)));
    add(subject, Setting::phrase, group_count_++, true);
  }

  /// Where a registered name starts, given the start of its legal form.
  std::uint32_t name_start(std::uint32_t form) const {
    static const Words openings = word_list("list_openings");
    const std::uint32_t end = letters_.skip_back(
        form, [](const Letter& one) { return one.kind == Kind::space || one.code == U','; });
    if (!letters_[end - 1].is_ideograph()) return name_until(letters_, end).begin;
    std::uint32_t begin = end;
    while (end - begin < longest_item &&
           (end - begin < 2 || openings.before(letters_, begin) == 0) &&
           (letters_[begin - 1].is_wordlike() ||
            (letters_[begin - 1].code == U')' && letters_[begin - 2].is_ideograph()))) {
      begin = letters_[begin - 1].code == U')'
                  ? letters_.skip_back(begin - 1, &Letter::is_wordlike) - 1
                  : begin - 1;
      if (letters_[begin].after_markup) break;
    }
    return begin;
  }

  /// 品牌（如…, 厂商有…, 可以看看…
  bool is_introduced(std::uint32_t at) const {
    static const Words nouns = word_list("list_nouns");
    static const Words verbs = word_list("recommendations");
    static const Words links("如, 例如, 比如, 诸如, 有, 包括, 叫, 像, like, such as, include");
    const auto is_mark = [](const Letter& one) {
      return one.kind == Kind::space || is_quote(one) || is_one_of(one, U"(,:");
    };
    // 品牌（如北京的X
    if (letters_[at - 1].code == U'的' &&
        look_up(letters_, word_before(letters_, at - 1)).kind == WordClass::place)
      return true;
    at = letters_.skip_back(at, is_mark);
    if (verbs.before(letters_, at) > 0) return true;
    return nouns.before(letters_, letters_.skip_back(at - links.before(letters_, at), is_mark)) > 0;
  }

  /// The item that starts at a position: a known name, or else the words up to where one would end.
  Range item_from(std::uint32_t begin, std::uint32_t limit) const {
    begin = letters_.skip(begin, is_space_or_quote);
    std::uint32_t end = begin;
    while (end < limit && end < begin + longest_item && letters_[end].kind <= Kind::apostrophe)
      ++end;
    if (is_separator(letters_[end]) || is_quote(letters_[end])) return {begin, end};
    const auto known = overlapping(candidates_, {begin, begin + 1});
    return {begin, known.empty() ? name_from(letters_, begin).end : known.front().range.end};
  }

  /// Puts the items after a list's first separator in `items_`, and returns where they end.
  std::uint32_t read_later_items(std::uint32_t separator, std::uint32_t limit) {
    static const Words conjunctions("和, 与, 及, 或, 以及, 或者, and, or");
    items_.clear();
    std::uint32_t at = separator;
    for (std::uint32_t link = 1; link > 0;) {
      items_.push_back(item_from(at + link, limit));
      if (items_.back().size() == 0) break;
      at = letters_.skip(letters_[items_.back().end].code == U'('
                             ? skip_model(letters_, items_.back().end)
                             : items_.back().end,
                         is_space_or_quote);
      const bool has_comma = letters_[at].code == U',' && letters_[at + 1].kind == Kind::space;
      link = is_separator(letters_[at]) || has_comma ? 1 : conjunctions.after(letters_, at);
      if (has_comma && conjunctions.after(letters_, at + 2) > 0)
        link = 2 + conjunctions.after(letters_, at + 2);
    }
    return at;
  }

  /// Adds the list that has its first separator at a position, and returns the list's end.
  std::uint32_t add_list(std::uint32_t separator, Range text) {
    static const Words nouns = word_list("list_nouns");
    // Most lists are of common words, and dividing them into items would be wasted.
    const Range clause = clause_around(letters_, {separator, separator + 1});
    const Range words{clause.begin - std::min(clause.begin, 4U), clause.end};
    const auto is_sign = [](const Candidate& one) {
      return one.is_counted() && one.term->role != Role::part;
    };
    const bool is_english = letters_[separator].code == U',';
    const bool may_start_option = entries_[entry_].section == Section::options &&
                                  clause.begin == entries_[entry_].range.begin;
    if (!is_english && !may_start_option &&
        std::ranges::none_of(overlapping(candidates_, words), is_sign) &&
        !nouns.occur_in(letters_, words))
      return clause.end - 1;
    std::uint32_t first_end = letters_.skip_back(separator, is_space_or_quote);
    if (letters_[first_end - 1].code == U')') {
      const std::uint32_t open = letters_.skip_back(first_end - 1, [](const Letter& one) {
        return one.kind <= Kind::dot;
      }) - 1;
      if (letters_[open].code == U'(') first_end = letters_.skip_space_back(open);
    }
    const std::uint32_t at = read_later_items(separator, text.end);
    const auto known = overlapping(candidates_, {first_end - 1, first_end});
    const Range first = known.empty() ? name_until(letters_, first_end) : known.front().range;
    const Entry& entry = entries_[entry_];
    const bool starts_option = entry.section == Section::options && entry.lead.size() == 0 &&
                               first.begin == entry.range.begin;
    const bool is_announced =
        starts_option || is_introduced(first.begin) ||
        (letters_[at].code == U'等' && nouns.occur_in(letters_, {at, at + 4}));
    const std::uint32_t group = group_count_++;
    if (first.begin >= text.begin) add(first, Setting::list, group, is_announced);
    for (const Range item : items_) add(item, Setting::list, group, is_announced);
    return std::max(at, separator + 1) - 1;
  }

  /// A name that 和 or "or" joins to a known one.
  void add_partner(Range known, Range text) {
    static const Words conjunctions("和, 或, 或者, and, or");
    const std::uint32_t after = letters_.skip_space(known.end);
    const std::uint32_t before = letters_.skip_space_back(known.begin);
    const std::uint32_t next = conjunctions.after(letters_, after);
    const std::uint32_t previous = conjunctions.before(letters_, before);
    if (next == 0 && previous == 0) return;
    const std::uint32_t group = group_count_++;
    add(known, Setting::list, group, false);
    if (next > 0) add(item_from(after + next, text.end), Setting::list, group, false);
    if (previous > 0)
      add(name_until(letters_, letters_.skip_space_back(before - previous)), Setting::list, group,
          false);
  }

  Letters letters_;
  std::span<const Entry> entries_;
  std::span<const Candidate> candidates_;
  std::vector<Slot>& slots_;
  std::vector<std::optional<std::uint32_t>> groups_;  ///< Of each entry's lead.
  std::vector<Column> columns_;
  std::vector<Range> cells_;
  std::vector<Range> items_;
  std::uint32_t entry_ = 0;
  std::uint32_t group_count_ = 0;
};

}  // namespace

void find_slots(Layout& layout) {
  layout.slots.clear();
  layout.groups.assign(SlotFinder(layout).find(), {});
}

}  // namespace sounding::brand
