// The standard streams, with one message to a line.
#pragma once

#include <sounding/json.hpp>

#include <atomic>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>

namespace sounding::mcp {

inline constexpr std::size_t longest_message = 1U << 20U;

/// Takes the standard output for the protocol. Whatever else this process or its children print
/// then goes to the standard error. For any thread.
class Output {
 public:
  Output();
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  void send(const Json& message);
  bool has_reader() const { return has_reader_; }

 private:
  int descriptor_;
  std::mutex mutex_;
  std::atomic<bool> has_reader_ = true;
};

/// Gives `take` each line of the standard input, until that ends or `goes_on` says no. Of a line
/// that is too long for a message, only enough to tell so is kept.
void read_lines(const std::function<void(std::string_view)>& take,
                const std::function<bool()>& goes_on);

}  // namespace sounding::mcp
