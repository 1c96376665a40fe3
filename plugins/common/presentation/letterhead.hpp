// Whom a report is from and whom it is for.
#pragma once

#include "logo.hpp"

#include <sounding/params.hpp>

#include <optional>
#include <string>

namespace sounding::presentation {

/// Those that every reporter has which can make a client's copy.
struct Params {
  std::string language = "zh";
  std::string audience;
  std::string title;
  std::string agency;
  std::string logo;
  std::string commentary;

  void declare(Fields& field) {
    field("language", language, "The language of the report's words.").one_of({"zh", "en"});
    field("audience", audience,
          "Who reads it. A client's copy leaves out what is internal. With an agency, the default "
          "is the client.")
        .one_of({"analyst", "client"});
    field("title", title, "The report's title.");
    field("agency", agency, "The name of whoever sends the report.");
    field("logo", logo, "A PNG, JPEG or SVG picture.").path();
    field("commentary", commentary, "A Markdown or text file with your own words on the results.")
        .path();
  }
};

struct Letterhead {
  /// Reads the files. What is wrong with one is thrown as a `bad_param`.
  explicit Letterhead(const Params& params);

  bool is_blank() const { return title.empty() && agency.empty() && !logo && commentary.empty(); }

  bool is_chinese;
  std::string title;
  std::string agency;
  bool is_for_client;
  std::optional<Logo> logo;
  std::string commentary;  ///< Markdown.
};

}  // namespace sounding::presentation
