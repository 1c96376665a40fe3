#pragma once

#include "scheduling/progress.hpp"

namespace sounding::cli {

/// Live bars on a terminal; elsewhere a plain line for each platform every few seconds.
class ProgressView {
 public:
  ProgressView();
  ProgressView(const ProgressView&) = delete;
  ProgressView& operator=(const ProgressView&) = delete;
  ~ProgressView();

  void show(const Progress& progress);

 private:
  bool is_live_;
  double next_lines_at_s_;
};

}  // namespace sounding::cli
