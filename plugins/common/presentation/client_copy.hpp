#pragma once

#include "client_wording.hpp"

#include <sounding/figure.hpp>

#include <string>
#include <string_view>

namespace sounding::presentation {

/// Edits a run's report or a comparison for a client. Platforms get their titles, internal tables
/// and columns go, and notices lose what is meant for the analyst. Ids stay, since a reporter needs
/// them to read records, so it must not show them.
class ClientCopy {
 public:
  ClientCopy(const Json& document, ClientWording wording, bool is_chinese);

  /// The document, or findings that a reporter has counted beside it.
  Json of(Json document) const;

  std::string platform(std::string_view name) const;

 private:
  void edit(Json& value, std::string_view key) const;
  void edit_list(Json& list, std::string_view key) const;
  void edit_table(Json& table) const;
  void edit_cell(Json& cell, bool names_platforms) const;
  void edit_phrase(Json& phrase, bool is_notice) const;

  ClientWording wording_;
  bool is_chinese_;
  ByName<Phrase> names_;  ///< Of platforms, and of the runs that a comparison's notices name.
};

}  // namespace sounding::presentation
