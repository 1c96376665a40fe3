#pragma once

#include "support/catch.hpp"
#include "support/plugin_host.hpp"

#include <string>

namespace sounding::testing {

inline Json verdict(const std::string& params, const std::string& text,
                    const std::string& details = "{}", const std::string& question = "") {
  PluginHost host("judge_rule");
  host.create(Json::parse(params));
  return host.judge({{.query = question, .text = text, .details = details}}).verdicts.at(0);
}

/// `expected` is JSON.
inline bool finds(const std::string& expected, const std::string& text,
                  const std::string& question = "") {
  return verdict("{}", text, R"({"expected":)" + expected + "}", question).at("label") == "correct";
}

}  // namespace sounding::testing
