// The words from which questions are drafted. They are presets, one for each language.
#pragma once

#include <sounding/call.hpp>
#include <sounding/params.hpp>

namespace sounding::brand {

struct Templates {
  /// Products, services and the like, which people ask about in different words.
  struct Kind {
    std::string id;
    std::vector<std::string> endings;
    bool needs_place = false;

    void declare(Fields& field);
  };

  struct Group {
    std::string intent;
    std::vector<std::string> kinds;
    std::vector<std::string> questions;

    void declare(Fields& field);
  };

  struct OfFacts {
    std::string intent;
    std::string amount;
    std::string other;
    std::string product;

    void declare(Fields& field);
  };

  std::vector<std::string> platforms;
  std::string place;
  std::string tag = "intent";
  std::vector<Kind> kinds;
  std::vector<Group> unbranded;
  std::vector<Group> branded;
  OfFacts facts;
  std::string prompt;

  void declare(Fields& field);

  /// The one with the id or, if that is empty, with the longest ending of the category.
  const Kind& kind_for(const std::string& id, const std::string& category) const;
};

Templates read_templates(Call call, const std::string& language);

using Blanks = std::map<std::string, std::string>;

/// With each `{name}` replaced. What is put in is not read again, so it may have braces.
std::string fill_blanks(std::string_view form, const Blanks& blanks);

}  // namespace sounding::brand
