// An answer about one product names it once, and not again in each section.
#pragma once

#include "common/brands/field/outline.hpp"
#include "reading.hpp"

namespace sounding::facts {

/// Whether a heading can only be that of a section: 核心参数, but not 同类产品, 滤芯 or a name.
bool is_section_title(const Reading& reading, Range title);

/// The product that the question or the opening words name, while it is the last one spoken of.
class AnswerTopic {
 public:
  explicit AnswerTopic(const Reading& reading);

  /// Takes each line in turn.
  void follow(const brand::Entry& entry);

  /// The owner of the next line, where its headings name none.
  Owner owner_of(std::span<const brand::Entry> entries, std::size_t index) const;

 private:
  const Reading& reading_;
  std::uint32_t product_;
  Owner current_;
};

}  // namespace sounding::facts
