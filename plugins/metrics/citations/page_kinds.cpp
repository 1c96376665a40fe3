#include "page_kinds.hpp"

#include <sounding/failure.hpp>
#include <sounding/text.hpp>

#include <re2/re2.h>

#include <ranges>

namespace sounding::citing {
namespace {

struct PageKindEntry : Words {
  std::string id;
  Texts words;

  void declare(Fields& field) {
    field("id", id, "Its name in tables.").required();
    Words::declare(field);
    field("words", words, "A title with one of these is of this kind.").required();
  }
};

struct PageKindsFile {
  std::vector<PageKindEntry> kinds;

  void declare(Fields& field) { field("kinds", kinds, "The first that fits a title wins."); }
};

/// A Latin word must stand alone, so that "best" is not found in "asbestos".
std::string pattern_of(const std::string& word) {
  const auto edge = [](char letter, const char* pattern) {
    return letter >= 'a' && letter <= 'z' ? pattern : "";
  };
  std::string pattern = edge(word.front(), "(?:^|[^a-z])");
  for (const char letter : word) {
    if (letter == '#') {
      pattern += "[0-9一二两三四五六七八九十]+";
    } else if (letter == '*') {
      pattern += ".{0,16}";
    } else {
      pattern += RE2::QuoteMeta(std::string(1, letter));
    }
  }
  return pattern + edge(word.back(), "(?:$|[^a-z])");
}

}  // namespace

PageKinds::PageKinds(Call call) {
  std::map<std::string, Phrase> names;
  const auto files = presets_named(call, schema_of<PageKindsFile>(), "common/page-kinds");
  // A user's words come before the bundled ones.
  for (const Json& content : files | std::views::values | std::views::reverse) {
    PageKindsFile file;
    read_into(content, file);
    for (const PageKindEntry& kind : file.kinds) {
      if (!kind.both().empty()) names.try_emplace(kind.id, kind.both());
      for (const std::string& word : kind.words) {
        const std::string plain = folded(trimmed(word));
        if (!plain.empty() && patterns_.Add(pattern_of(plain), nullptr) >= 0)
          kinds_.push_back({kind.id});
      }
    }
  }
  for (KindOfPage& kind : kinds_)
    kind.name = names.try_emplace(kind.id, in_both(kind.id)).first->second;
  if (!patterns_.Compile()) {
    throw Failure(Status::invalid_input,
                  Message("metric_citations.too_many_words",
                          "presets/common/page-kinds*.yaml have too many words"));
  }
}

const KindOfPage* PageKinds::of(std::string_view title) const {
  std::vector<int> fitting;
  if (title.empty() || !patterns_.Match(folded(title), &fitting)) return nullptr;
  return &kinds_[static_cast<std::size_t>(std::ranges::min(fitting))];
}

}  // namespace sounding::citing
