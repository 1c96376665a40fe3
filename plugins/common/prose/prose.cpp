#include "prose.hpp"

#include "markup.hpp"
#include "source_labels.hpp"
#include "speller.hpp"
#include "thinking.hpp"
#include "words.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace sounding::prose {
namespace {

class Reader : Speller {
 public:
  Reader(std::string_view text, std::vector<Letter>& storage, std::vector<Line>& lines)
      : Speller(text, storage), lines_(lines) {
    lines_.clear();
    skip(thinking_length(text));
  }

  /// Returns the number of letters.
  std::uint32_t read() {
    while (!at_end()) {
      read_line();
      if (!at_end()) take_character();
    }
    return count();
  }

 private:
  static constexpr auto may_be_markup = [] {
    ByteSet table{};
    for (const char byte : std::string_view("\n*_~`\\&<[]-:.+|\t")) {
      table[static_cast<unsigned char>(byte)] = true;
    }
    return table;
  }();

  Letters so_far() const { return Letters(letters()); }

  void read_line() {
    const std::uint32_t first = count();
    const std::size_t first_byte = passed().size();
    Line line = read_line_start();
    line_begin_ = count();
    const bool starts_bold = rest().starts_with("**");
    const bool starts_link = rest().starts_with('[');
    link_text_.reset();
    for (take_until(may_be_markup); !at_end() && rest().front() != '\n';
         take_until(may_be_markup)) {
      const bool is_cell_edge = rest().front() == '|' || rest().front() == '\t';
      line.has_cell_edge = line.has_cell_edge || is_cell_edge;
      if (is_cell_edge || !read_markup(rest().front())) take_character();
    }
    const std::string_view source = passed().substr(first_byte);
    if (may_have_labels_) blank_source_labels();
    line.bold = starts_bold && source.substr(0, source.find_last_not_of(" \r") + 1).ends_with("**");
    line.range = {line_begin_, std::max(line_begin_, so_far().skip_space_back(count()))};

    const bool is_item = line.form == Line::Form::bullet || line.form == Line::Form::numbered;
    if (in_sources_ && (is_item || starts_link || source.find("://") != source.npos)) {
      drop_from(std::min(first, count()));
      return;
    }
    if (line.range.size() > 0) in_sources_ = !is_item && announces_sources(so_far(), line.range);
    lines_.push_back(line);
  }

  Line read_line_start() {
    Line line;
    const std::size_t indent = std::min(rest().find_first_not_of(" \t>"), rest().size());
    const std::string_view text = rest().substr(indent);
    line.depth = static_cast<std::uint32_t>(indent);
    const std::size_t hashes = std::min(text.find_first_not_of('#'), text.size());
    if (const std::size_t rule = markup::ruled_line(text); rule > 0) {
      const bool in_table = text.substr(0, rule).find('|') != text.npos;
      line.form = in_table ? Line::Form::table_rule : Line::Form::rule;
      skip(indent + rule);
    } else if (hashes >= 1 && hashes <= 6 && (hashes > 1 || text.starts_with("# "))) {
      line.form = Line::Form::heading;
      line.depth = static_cast<std::uint32_t>(hashes);
      skip(indent + hashes);
    } else if (const std::size_t bullet = markup::bullet(text); bullet > 0) {
      line.form = Line::Form::bullet;
      skip(indent + bullet);
    } else if (const std::size_t number = markup::item_number(text); number > 0) {
      line.form = Line::Form::numbered;
      skip(indent);
      // The number stays among the letters, since it may be a name: 58、赶集.
      for (const std::size_t end = passed().size() + number; passed().size() < end;)
        take_character();
    }
    // Leading tabs stay: they are a row's empty cells.
    skip(std::min(rest().find_first_not_of(" >"), rest().size()));
    skip(markup::source_line(rest()));
    return line;
  }

  void blank_source_labels() {
    for (std::uint32_t at = line_begin_; at < count();) {
      const Range label = find_source_label(so_far(), {at, count()});
      for (Letter& letter : letters().subspan(label.begin, label.size()))
        letter = {.code = U'\uFFFC', .begin = letter.begin};
      at = label.end;
    }
  }

  bool read_markup(char byte) {
    switch (byte) {
      case '\\': return read_escape();
      case '&': return read_entity();
      case '<': return read_tag();
      case '[': return open_link();
      case ']': return close_link();
      case '-': return skip(markup::citation_mark(rest()));
      case ':': return read_address();
      case '.': return read_host();
      case '+': return read_chip();
      default: return skip(1);
    }
  }

  bool read_escape() {
    const char next = rest().size() > 1 ? rest()[1] : ' ';
    if (next <= ' ' || markup::is_letter(next) || markup::is_digit(next)) return false;
    Folded folded = fold(static_cast<unsigned char>(next));
    if (folded.kind == Kind::cell_edge) folded.kind = Kind::symbol;
    take_as(folded, 2);
    return true;
  }

  bool read_entity() {
    char32_t code = 0;
    const std::size_t length = markup::entity(rest(), code);
    if (length > 0) take_as(fold(code), length);
    return length > 0;
  }

  bool read_tag() {
    const std::size_t length = markup::html_tag(rest());
    if (length == 0) return false;
    const auto is = [this](std::string_view tag) { return rest().starts_with(tag); };
    if (is("<br") || is("</li") || is("</p") || is("</div")) take_as(fold(U';'), 0);
    return skip(length);
  }

  bool open_link() {
    if (const std::size_t mark = markup::citation_mark(rest()); mark > 0) {
      skip(mark);
      if (rest().starts_with('(')) skip(markup::link_target(rest()));
      return true;
    }
    link_text_ = count();
    link_is_image_ = passed().ends_with('!');
    return false;
  }

  bool close_link() {
    const auto open = std::exchange(link_text_, std::nullopt);
    const std::string_view target = rest().substr(1);
    const std::size_t length = open && *open < count() ? markup::link_target(target) : 0;
    if (length == 0) return false;
    const Link link{{*open, count()}, target.starts_with('['), target.substr(length)};
    if (link_is_image_ || is_citation(so_far(), link, citation_end_)) {
      drop_from(*open);
      citation_end_ = open;
    } else {
      erase(*open);
    }
    return skip(1 + length);
  }

  bool read_chip() {
    const auto [begin, length] = copied_chip(so_far(), rest());
    if (length == 0) return false;
    if (begin < line_begin_) {
      // The name was on the line above.
      while (!lines_.empty() && lines_.back().range.end > begin) lines_.pop_back();
      line_begin_ = begin;
    }
    drop_from(begin);
    return skip(length);
  }

  /// Where the ASCII word just read begins.
  std::uint32_t word_begin(std::u32string_view also) const {
    std::uint32_t begin = count();
    for (; begin > line_begin_ && count() - begin < 64; --begin) {
      const Letter& letter = letters()[begin - 1];
      const bool belongs =
          (letter.is_alphanumeric() && letter.code < 0x80) || also.find(letter.code) != also.npos;
      if (!belongs) break;
    }
    return begin;
  }

  /// Removes an address from `begin`, among the letters, to its end in the text.
  void drop_address(std::uint32_t begin) {
    drop_from(begin);
    take_as(fold(U'\uFFFC'), 0);  // Keeps the words on either side apart.
    skip(markup::address_tail(rest()));
  }

  bool read_address() {
    if (!rest().starts_with("://")) return false;
    std::uint32_t begin = word_begin(U"");
    // A name may touch the scheme: L9https://.
    for (std::uint32_t at = begin; at + 4 <= count(); ++at) {
      static const Words web("http, https");
      if (web.after(so_far(), at) > 0) begin = at;
    }
    drop_address(begin);
    return true;
  }

  /// A host alone stays, marked, since a brand may be called Booking.com.
  bool read_host() {
    const std::size_t tail = markup::host_tail(rest());
    if (tail == 0) return false;
    const std::uint32_t begin = word_begin(U"-.@");
    if (begin == count()) return false;
    if (rest().substr(tail).starts_with('/')) {
      drop_address(begin);
      return true;
    }
    for (std::size_t taken = 0; taken < tail; ++taken) take_character();
    for (std::uint32_t at = begin; at < count(); ++at) letters()[at].in_host = true;
    return true;
  }

  std::vector<Line>& lines_;
  bool may_have_labels_ = may_have_source_labels(rest());
  std::uint32_t line_begin_ = 0;
  std::optional<std::uint32_t> link_text_;  ///< The `[` of a link that may be open.
  std::optional<std::uint32_t> citation_end_;
  bool link_is_image_ = false;
  bool in_sources_ = false;
};

}  // namespace

void Prose::read(std::string_view text) { count_ = Reader(text, storage_, lines_).read(); }

std::vector<Letter> spell(std::string_view name) {
  std::vector<Letter> letters;
  Speller speller(name, letters);
  speller.take_until({});
  letters.resize(speller.count());
  return letters;
}

}  // namespace sounding::prose
