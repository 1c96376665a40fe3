#pragma once

#include "mcp/tools.hpp"

#include <optional>

namespace sounding::mcp {

/// The tools that are offered: Sounding's own, and plugins' commands. For any thread.
class Toolbox {
 public:
  explicit Toolbox(Api& api);

  std::string instructions() const;
  Json list() const;

  /// The result of `tools/call`, also where the tool fails. Nothing if there is no such tool.
  std::optional<Json> call(const std::string& name, ToolCall& call) const;

 private:
  std::optional<Json> carry_out(const std::string& name, ToolCall& call) const;
  Json carry_out_own(const Json& tool, ToolCall& call) const;

  Api& api_;
  Json words_;
};

/// With no key in it, in the terminal's language.
std::string words_for(const std::exception& error);

}  // namespace sounding::mcp
