// What a metric found in a run. docs/plugins/reference.md describes the members.
#pragma once

#include <sounding/figures.hpp>
#include <sounding/groups.hpp>
#include <sounding/traits.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace sounding {

struct MetricResult : MetricDescription, Breakdown<Group>, Findings {
  std::vector<Figure> figures;  ///< Those to show. Groups also have the values of hidden ones.
  std::vector<Group> by_question;
  std::int64_t corrections = 0;
  std::string settings;  ///< A fingerprint, which only the reports stored by release 1.0 have.

  static constexpr bool can_be_large = true;

  static void members(auto& self, auto& member) {
    MetricDescription::members(self, member);
    member("figures", self.figures);
    Breakdown::members(self, member);
    member("tables", self.tables);
    member("notices", self.notices);
    member("gist", self.gist, Written::unless_empty);
    member("key_findings", self.key_findings, Written::unless_empty);
    member("alerts", self.alerts, Written::unless_empty);
    member("events", self.events, Written::unless_empty);
    member("values", self.values, Written::unless_empty);
    member("corrections", self.corrections);
    member("settings", self.settings, Written::unless_empty);
    // Last, since a parser that keeps the order copies the members before each that it adds.
    member("by_question", self.by_question);
  }
};

}  // namespace sounding
