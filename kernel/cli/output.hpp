// Results, on stdout.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace sounding::cli {

void print_line(std::string_view text = "");
void print_json(const nlohmann::ordered_json& json);
void print_json_line(const nlohmann::ordered_json& json);
void print_json_error(const std::string& message);

using TextRow = std::vector<std::string>;

/// Text as it is, nothing for null, and any other value as JSON.
std::string cell_of(const nlohmann::ordered_json& value);

/// Columns from `first_number` on are aligned to the right.
std::string align_columns(const std::vector<TextRow>& rows, std::size_t first_number);
/// With only these columns aligned to the right.
std::string align_columns(const std::vector<TextRow>& rows, const std::vector<std::size_t>& right);
void print_table(const std::vector<TextRow>& rows, std::size_t first_number = std::string::npos);

}  // namespace sounding::cli
