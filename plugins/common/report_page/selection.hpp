#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace sounding::report_page {

/// Chooses the answers that a page holds, in one pass and with no more memory than they take.
/// Platforms get equal shares, and within one no question gets a second answer before each has one.
class Selection {
 public:
  Selection(std::size_t answers, std::size_t bytes) : most_answers(answers), most_bytes(bytes) {}

  const std::size_t most_answers;
  const std::size_t most_bytes;

  /// `write` gives the text to embed, and is called only for an answer that has a chance.
  void offer(std::size_t index, std::string_view platform, std::string_view question,
             const std::function<std::string()>& write) {
    Share& share = shares_[std::string(platform)];
    const std::size_t lot = draw(platform, question);
    const auto held = share.answers_by_lot.find(lot);
    const Turn turn{held == share.answers_by_lot.end() ? 0 : held->second, lot};
    if (share.closed_from && turn >= *share.closed_from) return;
    std::string text = write();
    if (text.size() > most_bytes / 4) return;  // It would push out too many others.
    share.queue[turn] = index;
    ++share.answers_by_lot[lot];
    extend(index, text);
  }

  /// Adds to an answer's text, which may push answers out.
  void extend(std::size_t index, std::string_view text) {
    chosen_[index] += text;
    bytes_ += text.size();
    while (chosen_.size() > most_answers || bytes_ > most_bytes) drop_one();
  }

  /// By their place in the run.
  const std::map<std::size_t, std::string>& chosen() const { return chosen_; }

 private:
  /// The number of answers that the question already has, and its lot.
  using Turn = std::pair<std::size_t, std::size_t>;

  struct Share {
    std::map<Turn, std::size_t> queue;
    std::map<std::size_t, std::size_t> answers_by_lot;
    std::optional<Turn> closed_from;
  };

  /// Orders questions by chance, so that those at the end of a long list are not always left out.
  static std::size_t draw(std::string_view platform, std::string_view question) {
    return std::hash<std::string>()(std::string(platform).append(question));
  }

  void drop_one() {
    const auto size = [](const auto& entry) { return entry.second.queue.size(); };
    Share& share = std::ranges::max_element(shares_, {}, size)->second;
    const auto [turn, index] = *share.queue.rbegin();
    share.queue.erase(turn);
    share.closed_from = turn;
    if (--share.answers_by_lot[turn.second] == 0) share.answers_by_lot.erase(turn.second);
    bytes_ -= chosen_.extract(index).mapped().size();
  }

  std::size_t bytes_ = 0;
  std::map<std::string, Share> shares_;
  std::map<std::size_t, std::string> chosen_;
};

}  // namespace sounding::report_page
