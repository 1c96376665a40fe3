#include "entries.hpp"

#include "attributes.hpp"
#include "common/prose/lexicon.hpp"
#include "common/prose/prose.hpp"

#include <sounding/code_points.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <optional>

namespace sounding::facts {
namespace {

using Cells = std::vector<std::string>;
using Column = std::optional<std::size_t>;

constexpr std::size_t most_entries = 20'000;
constexpr const char* column_lists =
    "product_columns, attribute_columns, value_columns, former_columns, keyword_columns, "
    "unit_columns";
constexpr const char* loose_lists =
    "loose_product_columns, loose_attribute_columns, loose_value_columns";

/// Without a remark in brackets: 值（必填）.
std::u32string header_key(std::string_view header) {
  return prose::key_of(header.substr(0, std::min(header.find('('), header.find("（"))));
}

bool is_headed(std::string_view header, std::string_view lists) {
  return std::ranges::count(words_of(lists), header_key(header), header_key) > 0;
}

Column column_of(const Cells& header, std::string_view lists, Column taken = std::nullopt) {
  for (const std::string_view word : words_of(lists)) {
    const auto found = std::ranges::find(header, header_key(word), header_key);
    const auto column = static_cast<std::size_t>(found - header.begin());
    if (found != header.end() && column != taken) return column;
  }
  return std::nullopt;
}

/// The three columns of a sheet with a row for each fact, by any of their names.
struct MainColumns {
  explicit MainColumns(const Cells& header)
      : product(column_of(header, "product_columns, loose_product_columns")),
        value(column_of(header, "value_columns, loose_value_columns")),
        attribute(column_of(header, attribute_lists, value)) {
    // 参数 is the value beside 项目, and otherwise the attribute.
    if (attribute) return;
    attribute = column_of(header, attribute_lists);
    if (attribute) value.reset();
  }

  bool are_all_there() const { return product && attribute && value; }

  static constexpr const char* attribute_lists = "attribute_columns, loose_attribute_columns";
  Column product;
  Column value;
  Column attribute;
};

bool is_no_value(std::string_view cell) {
  static const Words none(words_of("no_values"));
  const std::vector<Letter> spelt = prose::spell(cell);
  const Letters letters(spelt);
  const auto is_filler = [](const Letter& letter) {
    return letter.is_joiner() || is_one_of(letter, U"—/");
  };
  return std::ranges::all_of(spelt, is_filler) || none.has(letters, {0, letters.size()});
}

bool is_common_attribute(std::string_view name) {
  return kinship_of(name.substr(0, std::min(name.find('('), name.find("（")))).common != nullptr;
}

struct Row {
  Cells cells;
  std::uint64_t line = 0;

  std::string at(Column column) const {
    return column && *column < cells.size() ? cells[*column] : "";
  }
};

struct Grid {
  std::string tab;
  Row header;
  std::vector<Row> rows;
};

std::string cell_text(const Json& cell) {
  if (cell.is_array() && !cell.empty()) return cell_text(cell.front());  // With a hyperlink.
  return cell.is_string() ? cell.get<std::string>() : cell.is_null() ? "" : dump(cell);
}

/// A row of JSON or YAML is an object, and brings its own header.
void add_row(std::vector<Grid>& grids, const Json& json, std::uint64_t line) {
  Row row{.line = line};
  Cells keys;
  for (const auto& [key, cell] : json.items()) {
    if (json.is_object()) keys.push_back(key);
    row.cells.push_back(cell_text(cell));
  }
  if (grids.empty() || (json.is_object() && grids.back().header.cells != keys))
    grids.push_back({.header = {keys, line}});
  grids.back().rows.push_back(std::move(row));
}

std::vector<Grid> read_grids(Call call, const std::string& path, const std::string& encoding) {
  const std::string all_lists = fmt::format("{}, {}", column_lists, loose_lists);
  const Json file = {
      {"path", path}, {"encoding", encoding}, {"as_written", {{"headers", words_of(all_lists)}}}};
  std::vector<Grid> grids;
  std::string tab;
  std::size_t rows = 0;
  call.each_row(file, [&](std::string_view text, std::uint64_t line) {
    const Json json = Json::parse(text, nullptr, false);
    if (line > 0) {
      add_row(grids, json, line);
      return ++rows <= most_entries;
    }
    tab = json.value("sheet", tab);
    if (!json.contains("headers")) return true;
    const Cells& header =
        grids.emplace_back(Grid{tab, {json["headers"].get<Cells>(), json["line"]}}).header.cells;
    return column_of(header, "product_columns, attribute_columns") ||
           MainColumns(header).are_all_there();
  });
  if (rows <= most_entries) return grids;
  throw bad_param("/sheet", Message("common_facts.too_many_rows", "{} has more than {} rows", path,
                                    most_entries));
}

/// Many bytes can be decoded in a wrong encoding, but they do not then yield a known word.
bool has_known_word(const std::vector<Grid>& grids, bool must_be_chinese) {
  const auto has_one = [must_be_chinese](const Row& row) {
    return std::ranges::any_of(row.cells, [must_be_chinese](const std::string& cell) {
      return (!must_be_chinese || first_code_point(cell) > 0x7F) &&
             (is_headed(cell, column_lists) || is_headed(cell, loose_lists) ||
              is_common_attribute(cell));
    });
  };
  return std::ranges::any_of(grids, [&](const Grid& grid) {
    return has_one(grid.header) || std::ranges::any_of(grid.rows, has_one);
  });
}

/// Excel saves CSV as GBK in China, and "Unicode text" as UTF-16.
std::vector<Grid> read_in_usual_encodings(Call call, const std::string& path) {
  std::optional<Failure> as_utf8;
  for (const std::string encoding : {"UTF-8", "gb18030", "utf-16"}) {
    try {
      std::vector<Grid> grids = read_grids(call, path, encoding);
      if (!as_utf8 || has_known_word(grids, encoding == "gb18030")) return grids;
    } catch (const Failure& failure) {
      if (!as_utf8) as_utf8 = failure;
    }
  }
  throw Failure(*as_utf8);
}

class Layout {
 public:
  Layout(const SheetFile& file, const Grid& grid) : file_(file), grid_(grid) {
    const MainColumns main(header());
    if (!main.are_all_there()) return;
    product_ = main.product;
    attribute_ = main.attribute;
    value_ = main.value;
  }

  bool is_for_facts() const { return product_ || attribute_; }

  void add_to(std::vector<Entry>& entries) const {
    if (product_ && attribute_ && value_) return add_long(entries);
    const bool may_be_wide = !value_ && !former_ && !(product_ && attribute_);
    const Column names = attribute_ ? attribute_ : product_;
    const bool are_across = !attribute_ && std::ranges::any_of(header(), is_common_attribute);
    const bool are_down = attribute_ || std::ranges::any_of(grid_.rows, [&](const Row& row) {
                            return is_common_attribute(row.at(names));
                          });
    if (!may_be_wide || are_across == are_down) throw lacks_columns();
    add_wide(names, are_down, entries);
  }

  Failure lacks_columns() const {
    const MainColumns main(header());
    std::vector<Message> missing;
    if (!main.product) missing.push_back(Message("common_facts.product_column", "product (产品)"));
    if (!main.attribute)
      missing.push_back(Message("common_facts.attribute_column", "attribute (属性)"));
    if (!main.value) missing.push_back(Message("common_facts.value_column", "value (值)"));
    return fault(
        grid_.header,
        Message("common_facts.no_columns",
                "a fact sheet needs the columns product, attribute and value. Not found: {}. "
                "The headers in this row are: {}",
                listed(missing),
                fmt::format("{:.200}", fmt::to_string(fmt::join(header(), ", ")))));
  }

 private:
  const Cells& header() const { return grid_.header.cells; }

  Failure fault(const Row& row, const Message& cause) const {
    return mistake_at(file_, {.tab = grid_.tab, .line = row.line}, cause);
  }

  Entry entry_of(const Row& row) const {
    return {row.at(product_),  row.at(attribute_),
            row.at(value_),    is_no_value(row.at(former_)) ? "" : row.at(former_),
            row.at(keywords_), row.at(unit_),
            grid_.tab,         row.line};
  }

  void check_columns_differ() const {
    for (const Column column : {product_, attribute_, value_, former_}) {
      if (!column || std::ranges::count(header(), header()[*column]) == 1) continue;
      throw fault(grid_.header,
                  Message("common_facts.column_twice", "two columns are headed \"{}\". Keep one",
                          header()[*column]));
    }
  }

  /// A blank product or attribute continues the one above.
  void add_long(std::vector<Entry>& entries) const {
    check_columns_differ();
    Entry above;
    for (const Row& row : grid_.rows) {
      Entry entry = entry_of(row);
      if (entry.product.empty()) entry.product = above.product;
      const bool is_title = entry.attribute.empty() && entry.value.empty();
      if (entry.attribute.empty() && entry.product == above.product)
        entry.attribute = above.attribute;
      above = entry;
      if (is_title) continue;
      if (entry.product.empty())
        throw fault(row, Message("common_facts.no_product", "this row has no product"));
      if (entry.attribute.empty())
        throw fault(row,
                    Message("common_facts.no_attribute", "this row has a value but no attribute"));
      if (entry.value.empty()) {
        throw fault(row,
                    Message("common_facts.no_value",
                            "\"{}\" has no value. Fill it in, or delete the row", entry.attribute));
      }
      if (!is_no_value(entry.value)) entries.push_back(std::move(entry));
    }
  }

  void add_wide(Column names, bool are_products_across, std::vector<Entry>& entries) const {
    std::string name;
    for (const Row& row : grid_.rows) {
      if (!row.at(names).empty()) name = row.at(names);
      for (std::size_t column = 0; column < row.cells.size(); ++column) {
        const std::string across = grid_.header.at(column);
        if (column == names || is_no_value(row.cells[column]) || is_headed(across, column_lists) ||
            is_headed(across, "remark_columns"))
          continue;
        if (name.empty() || across.empty())
          throw fault(
              row, Message("common_facts.no_heading", "\"{}\" has no heading above it or beside it",
                           row.cells[column]));
        Entry& entry = entries.emplace_back(entry_of(row));
        entry.product = are_products_across ? across : name;
        entry.attribute = are_products_across ? name : across;
        entry.value = row.cells[column];
      }
    }
  }

  const SheetFile& file_;
  const Grid& grid_;
  Column product_ = column_of(header(), "product_columns");
  Column attribute_ = column_of(header(), "attribute_columns");
  Column value_ = column_of(header(), "value_columns");
  Column former_ = column_of(header(), "former_columns");
  Column keywords_ = column_of(header(), "keyword_columns");
  Column unit_ = column_of(header(), "unit_columns");
};

}  // namespace

Failure mistake_at(const SheetFile& file, const Entry& entry, const Message& cause) {
  const std::string place =
      entry.tab.empty() ? file.path : fmt::format("{} [{}]", file.path, entry.tab);
  return bad_param("/sheet",
                   Message("common_facts.in_row", "{}, row {}: {}", place, entry.line, cause));
}

std::vector<Entry> read_entries(Call call, const SheetFile& file) {
  const std::vector<Grid> grids = file.encoding.empty()
                                      ? read_in_usual_encodings(call, file.path)
                                      : read_grids(call, file.path, file.encoding);
  std::vector<Entry> entries;
  bool has_table = false;
  for (const Grid& grid : grids) {
    const Layout layout(file, grid);
    if (!layout.is_for_facts()) continue;
    has_table = true;
    layout.add_to(entries);
  }
  if (!has_table && !grids.empty()) throw Layout(file, grids.front()).lacks_columns();
  if (entries.empty())
    throw bad_param("/sheet", Message("common_facts.no_facts", "{} has no facts", file.path));
  return entries;
}

}  // namespace sounding::facts
