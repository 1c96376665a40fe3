#include "passages.hpp"

#include "common/brands/dimensions/table.hpp"
#include "common/brands/field/outline.hpp"
#include "owners.hpp"
#include "topic.hpp"

namespace sounding::facts {
namespace {

using CellRanges = std::vector<Range>;

constexpr std::size_t most_labels = 4;

bool has_cue(const Reading& reading, Range range) {
  return !starting_in(reading.cues, range).empty();
}

class AnswerTable {
 public:
  explicit AnswerTable(const Reading& reading) : reading_(reading) {}

  /// A page's text breaks a row wherever a cell has a line break.
  void add(Range line) {
    CellRanges cells;
    brand::split_cells(reading_.letters(), line, cells);
    if (rows_.empty() || rows_.back().size() + cells.size() - 1 > rows_.front().size() ||
        cells.empty()) {
      if (!cells.empty()) rows_.push_back(std::move(cells));
      return;
    }
    rows_.back().back().end = cells.front().end;
    rows_.back().insert(rows_.back().end(), cells.begin() + 1, cells.end());
  }

  bool is_row_open() const {
    return rows_.size() > 1 && rows_.back().size() < rows_.front().size();
  }

  /// `around` has what the table's own headings say.
  void add_to(std::vector<Passage>& passages, const Passage& around) const {
    const std::optional<std::size_t> names = find_name_column();
    const Owner inherited = owner_in_model_row().value_or(around.inherited);
    const std::vector<Range> shared = labels_of_all(around);
    for (const CellRanges& row : rows_) {
      for (std::size_t column = 0; column < row.size(); ++column) {
        Passage cell{.range = row[column], .line = {row.front().begin, row.back().end}};
        const bool has_header = &row != &rows_.front() && row.size() == rows_.front().size();
        if (has_header) cell.labels.push_back(rows_.front()[column]);
        if (column != names.value_or(0) && names.value_or(0) < row.size())
          cell.labels.push_back(row[names.value_or(0)]);
        if (row.size() == rows_.front().size())
          cell.inherited = owner_at(row, column, names, inherited);
        cell.labels.insert(cell.labels.end(), shared.begin(), shared.end());
        passages.push_back(std::move(cell));
      }
    }
  }

 private:
  /// The column with the most names at the start of its cells. There is none where the rows are
  /// attributes.
  std::optional<std::size_t> find_name_column() const {
    std::vector<int> names(rows_.front().size());
    int attributes = 0;
    for (const CellRanges& row : std::span(rows_).subspan(1)) {
      attributes += has_cue(reading_, row.front()) && !topic_of(reading_, row.front()) ? 1 : 0;
      for (std::size_t column = 0; column < std::min(row.size(), names.size()); ++column) {
        const auto subjects = starting_in(reading_.subjects, row[column]);
        if (subjects.empty() ||
            !brand::opens_clause(reading_.letters(), subjects.front().range.begin))
          continue;
        names[column] += subjects.front().owner.is_ours() ? 3 : 1;
      }
    }
    // Beside a column of attributes, a second and last one has their values.
    if (names.size() == 2 && attributes > 0) names.back() = 0;
    const auto best = std::ranges::max_element(names);
    return *best > attributes && !has_products_on_top() ? std::optional(best - names.begin())
                                                        : std::nullopt;
  }

  /// The headings, and a corner cell that gives the basis: 每100ml.
  std::vector<Range> labels_of_all(const Passage& around) const {
    static const Words each(words_of("each_words"));
    std::vector<Range> labels = around.labels;
    const Range corner = rows_.front().front();
    if (each.occur_in(reading_.letters(), corner)) labels.insert(labels.begin(), corner);
    return labels;
  }

  /// `| 型号 | 泉悦R6 |` says what the other rows are about.
  std::optional<Owner> owner_in_model_row() const {
    static const Words model_labels(words_of("model_labels"));
    for (const CellRanges& row : std::span(rows_).subspan(1)) {
      if (row.size() == 2 &&
          model_labels.before(reading_.letters(),
                              reading_.letters().skip_space_back(row.front().end)) > 0)
        return topic_of(reading_, row.back()).value_or(Owner());
    }
    return std::nullopt;
  }

  bool has_products_on_top() const {
    const CellRanges& header = rows_.front();
    return std::any_of(header.begin() + 1, header.end(), [this](Range cell) {
      return topic_of(reading_, cell).value_or(Owner()).is_ours();
    });
  }

  Owner owner_at(const CellRanges& row, std::size_t column, std::optional<std::size_t> names,
                 Owner inherited) const {
    static const Words trims(words_of("trims, variants"));
    const Letters letters = reading_.letters();
    if (names) return topic_of(reading_, row[*names]).value_or(Owner());
    const Range top = rows_.front()[column];
    if (const std::optional<Owner> owner = topic_of(reading_, top)) return *owner;
    if (has_products_on_top() || topic_of(reading_, row.front())) return {};
    if (inherited.is_implied && !is_section_title(reading_, top)) return {};
    // Rows or columns that are neither attributes nor versions may be products that nobody knows.
    const bool is_by_attribute = has_cue(reading_, row.front());
    const bool is_version = trims.occur_in(letters, is_by_attribute ? top : row.front());
    inherited.is_variant = inherited.is_variant || is_version;
    return is_version || (is_by_attribute && (column == 1 || row.size() == 2)) ? inherited
                                                                               : Owner();
  }

  const Reading& reading_;
  std::vector<CellRanges> rows_;
};

class OutlineReader {
 public:
  explicit OutlineReader(const Reading& reading) : reading_(reading), letters_(reading.letters()) {
    brand::read_outline(reading.prose, entries_);
    topics_.resize(entries_.size());
  }

  std::vector<Passage> read() {
    std::vector<Passage> passages;
    for (std::size_t index = 0; index < entries_.size();) {
      Passage line = passage_at(index);
      const Owner from_outline = line.inherited;
      if (!from_outline.is_ours()) line.inherited = answer_topic_.owner_of(entries_, index);
      if (is_row(index) && is_row(index + 1) && follows_closely(index + 1)) {
        index = read_table(index, line, passages);
        continue;
      }
      answer_topic_.follow(entries_[index]);
      note_topic(index++, from_outline);
      passages.push_back(line);
    }
    return passages;
  }

 private:
  bool is_row(std::size_t index) const { return index < entries_.size() && entries_[index].is_row; }

  /// With no more than a table's rule between them.
  bool follows_closely(std::size_t index) const {
    const std::vector<prose::Line>& lines = reading_.prose.lines();
    const auto line = std::ranges::lower_bound(
        lines, entries_[index].range.end, {}, [](const prose::Line& one) { return one.range.end; });
    return line != lines.begin() &&
           (line[-1].range.size() > 0 || line[-1].form == prose::Line::Form::table_rule);
  }

  std::size_t read_table(std::size_t index, const Passage& around,
                         std::vector<Passage>& passages) const {
    AnswerTable table(reading_);
    do {
      table.add(entries_[index++].range);
    } while (index < entries_.size() && follows_closely(index) &&
             (is_row(index) || table.is_row_open() || is_row(index + 1)));
    table.add_to(passages, around);
    return index;
  }

  Passage passage_at(std::size_t index) const {
    const brand::Entry& entry = entries_[index];
    Passage passage{entry.range, entry.range};
    if (entry.value.size() > 0) passage.labels.push_back(entry.lead);
    for (std::uint32_t at = entry.parent;
         at != brand::no_index && passage.labels.size() < most_labels; at = entries_[at].parent) {
      const brand::Entry& above = entries_[at];
      const bool introduces = above.is_title || letters_[above.range.end - 1].code == U':';
      if (introduces || above.lead.size() > 0)
        passage.labels.push_back(introduces ? above.range : above.lead);
    }
    if (goes_on_from_last(index)) {
      passage.inherited = topics_[index - 1];
    } else if (entry.parent != brand::no_index) {
      passage.inherited = topics_[entry.parent];
    }
    return passage;
  }

  /// Text that was copied from a page has no marks for its headings.
  bool goes_on_from_last(std::size_t index) const {
    static const Words pronouns(words_of("pronouns"));
    const brand::Entry& entry = entries_[index];
    if (index == 0 || entry.level < brand::item_level - 1 || entry.level == brand::item_level)
      return false;
    const brand::Entry& last = entries_[index - 1];
    if (last.is_row || last.level != entry.level || !topics_[index - 1].is_ours()) return false;
    const bool is_paragraph = entry.level < brand::item_level;
    const std::uint32_t begin = entry.range.begin;
    return pronouns.after(letters_, begin) > 0 || has_cue(reading_, {begin, begin + 1}) ||
           (is_paragraph && last.is_title);
  }

  void note_topic(std::size_t index, Owner inherited) {
    static const Words model_labels(words_of("model_labels"));
    static const Words others(words_of("others"));
    const brand::Entry& entry = entries_[index];
    std::optional<Owner> topic = entry.is_title ? std::nullopt : topic_of(reading_, entry.lead);
    if (!topic) topic = topic_of(reading_, entry.range);
    const bool introduces = entry.is_title || letters_[entry.range.end - 1].code == U':';
    topics_[index] =
        introduces && others.occur_in(letters_, entry.range) ? Owner() : topic.value_or(inherited);
    // Under a brand, `车型：小米SU7` says what the other items are about.
    if (topic && entry.parent != brand::no_index && entry.value.size() > 0 &&
        model_labels.before(letters_, entry.lead.end) > 0)
      topics_[entry.parent] = *topic;
  }

  const Reading& reading_;
  Letters letters_;
  AnswerTopic answer_topic_{reading_};
  std::vector<brand::Entry> entries_;
  std::vector<Owner> topics_;  ///< What each entry hands down.
};

}  // namespace

std::vector<Passage> passages_of(const Reading& reading) { return OutlineReader(reading).read(); }

}  // namespace sounding::facts
