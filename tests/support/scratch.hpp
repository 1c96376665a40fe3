#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <string>

namespace sounding::testing {

/// A temporary folder.
struct Scratch {
  Scratch() { std::filesystem::create_directories(path); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { std::filesystem::remove_all(path); }

  std::filesystem::path write(const std::string& name, const std::string& content) const {
    std::ofstream(path / name, std::ios::binary) << content;
    return path / name;
  }

  std::filesystem::path path = std::filesystem::temp_directory_path() /
                               ("sounding-test-" + std::to_string(std::random_device()()));
};

}  // namespace sounding::testing
