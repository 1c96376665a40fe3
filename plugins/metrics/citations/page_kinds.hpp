// What a page's title says that it is, by the words of presets/page-kinds*.yaml.
#pragma once

#include "wording.hpp"

#include <re2/set.h>

#include <string>
#include <vector>

namespace sounding::citing {

struct KindOfPage {
  std::string id;
  Phrase name;
};

class PageKinds {
 public:
  explicit PageKinds(Call call);

  /// Null where no word fits.
  const KindOfPage* of(std::string_view title) const;

 private:
  std::vector<KindOfPage> kinds_;  ///< One for each pattern. The first that fits wins.
  RE2::Set patterns_{RE2::Quiet, RE2::UNANCHORED};
};

inline const Phrase unknown_page_kind{"Kind not clear from the title", "标题看不出类型"};

}  // namespace sounding::citing
