// The JSON that a page embeds, as page/data.ts reads it.
#pragma once

#include "common/presentation/client_copy.hpp"
#include "page_writer.hpp"

#include <optional>
#include <string>

namespace sounding::report_page {

struct Edition {
  Medium medium;
  std::string language;
  std::optional<presentation::ClientCopy> client;  ///< None for an analyst.
};

std::string report_data(Call call, const Json& run, const citing::Publishers& publishers,
                        const Edition& edition);

std::string comparison_data(const Json& comparison, const Edition& edition);

}  // namespace sounding::report_page
