#include "support/shared_data.hpp"

#include <fstream>
#include <sstream>
#include <stdexcept>

namespace sounding::testing {

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

std::string shared_data(const std::string& name) {
  const std::filesystem::path folder = "../shared/data";
  if (!std::filesystem::exists(folder)) throw std::runtime_error("the recordings are absent");
  return read_file(folder / name);
}

}  // namespace sounding::testing
