#include "config/question_weights.hpp"
#include "stats/contrast.hpp"
#include "stats/weighted.hpp"
#include "support/catch.hpp"

#include <cmath>
#include <cstdio>
#include <random>

using namespace sounding;

namespace {

/// The question of rank k weighs 1 / k^exponent, as search volumes do. Each has its own rate, about
/// `head_rate` for the three heaviest and `rate` for the others, and is asked five times.
struct ZipfWorld {
  double weight_of(std::size_t at) const {
    return std::pow(static_cast<double>(at + 1), -exponent);
  }
  double mean_of(std::size_t at) const { return at < 3 ? head_rate : rate; }

  double chance_about(double mean) {
    const double strength = 1 / correlation - 1;
    const double hits = std::gamma_distribution(mean * strength)(random);
    return hits / (hits + std::gamma_distribution((1 - mean) * strength)(random));
  }

  Moments ask(double chance) {
    Moments question;
    for (int repeat = 0; repeat < 5; ++repeat)
      question.add(sounding_ratio{std::bernoulli_distribution(chance)(random) ? 1.0 : 0.0, 1});
    return question;
  }

  /// Of the weighted rate, taken as a rate or as a mean.
  double coverage(std::size_t questions, bool is_rate) {
    std::vector<double> weights;
    sounding_ratio truth{};
    for (std::size_t at = 0; at < questions; ++at) {
      truth.numerator += weights.emplace_back(weight_of(at)) * mean_of(at);
      truth.denominator += weights.back();
    }
    const double value = truth.numerator / truth.denominator;
    return share_of_trials([&] {
      std::vector<Moments> asked;
      while (asked.size() < questions) asked.push_back(ask(chance_about(mean_of(asked.size()))));
      const Interval interval = interval_of(asked, weights, is_rate).value();
      return interval.low <= value && value <= interval.high;
    });
  }

  /// The rates rise by `rise` on average, and each also drifts.
  QuestionSums ask_twice(std::size_t first, std::size_t questions, double rise) {
    QuestionSums group;
    for (std::size_t at = 0; at < questions; ++at) {
      const double before = chance_about(rate);
      const double after = before + (1 - before) * rise / (1 - rate);
      const double drift = std::uniform_real_distribution(-0.4, 0.4)(random);
      group.at(first + at) = {ask(before).sum, ask(after + drift * std::min(after, 1 - after)).sum,
                              weight_of(at)};
    }
    return group;
  }

  double share_of_trials(const auto& holds) {
    int held = 0;
    for (int trial = 0; trial < trials; ++trial) held += holds() ? 1 : 0;
    return static_cast<double>(held) / trials;
  }

  double told(const char* what, std::size_t questions, double share) const {
    std::printf("weighted, %s: %zu questions, exponent %.1f, rates %.1f and %.1f: %.3f\n", what,
                questions, exponent, head_rate, rate, share);
    return share;
  }

  double exponent;
  double rate = 0.3;
  double head_rate = rate;
  double correlation = 0.5;
  int trials = 1000;
  std::mt19937 random{11};
};

}  // namespace

TEST_CASE("weighted intervals cover at least 93% of the time") {
  const auto questions = GENERATE(as<std::size_t>(), 30, 100);
  const double exponent = GENERATE(0.5, 1.0, 1.5);
  for (const auto& [rate, head_rate] : {std::pair(0.3, 0.3), {0.1, 0.1}, {0.2, 0.6}}) {
    ZipfWorld world{exponent, rate, head_rate};
    CHECK(world.told("rate covered", questions, world.coverage(questions, true)) >= 0.93);
  }
  ZipfWorld world{exponent, 0.5};
  CHECK(world.told("mean covered", questions, world.coverage(questions, false)) >= 0.93);
}

TEST_CASE("with weights, a change that is none is reported at most 5% of the time") {
  const auto questions = GENERATE(as<std::size_t>(), 12, 30);
  ZipfWorld world{GENERATE(0.5, 1.0, 1.5)};
  const double alarms = world.share_of_trials([&] {
    return change_of(world.ask_twice(0, questions, 0).pairs, true).p_value < significance;
  });
  CHECK(world.told("false changes", questions, alarms) <= 0.05);
  const double covered = world.share_of_trials([&] {
    const Interval gain =
        change_of(world.ask_twice(0, questions, 0.15).pairs, true).interval.value();
    return gain.low <= 0.15 && 0.15 <= gain.high;
  });
  CHECK(world.told("change covered", questions, covered) >= 0.92);
}

TEST_CASE("with weights, a lift or a gap that is none is reported at most 5% of the time") {
  ZipfWorld world{GENERATE(0.5, 1.0, 1.5)};
  const auto is_clear = [](const QuestionSums& one, const QuestionSums& other) {
    return contrast_of(one, other).value().p_value < significance;
  };
  for (const auto& [treated, others] : {std::pair<std::size_t, std::size_t>(20, 20), {5, 40}}) {
    const double lifts = world.share_of_trials([&] {
      const QuestionSums control = world.ask_twice(0, others, 0.15);
      return is_clear(control, world.ask_twice(others, treated, 0.15));
    });
    CHECK(world.told("false lifts", treated, lifts) <= 0.05);
  }
  const double gaps = world.share_of_trials([&] {
    QuestionSums first = world.ask_twice(0, 20, 0);
    first.is_change = false;
    QuestionSums second = first;
    for (Pair& pair : second.pairs) std::swap(pair.before, pair.after);
    return is_clear(first, second);
  });
  CHECK(world.told("false gaps between platforms", 20, gaps) <= 0.05);
}

TEST_CASE("with weights, a large change is found, and a small one needs more questions") {
  ZipfWorld world{.exponent = 1, .trials = 200};
  const double found = world.share_of_trials(
      [&] { return change_of(world.ask_twice(0, 30, 0.35).pairs, true).p_value < significance; });
  CHECK(world.told("35 points found", 30, found) >= 0.7);

  std::vector<Pair> pairs = world.ask_twice(0, 100, 0).pairs;
  const double weighted = change_of(pairs, true).questions_for_five_points.value();
  for (Pair& pair : pairs) pair.weight = 1;
  // These 100 are worth 16 of equal weight.
  CHECK(weighted > 4 * change_of(pairs, true).questions_for_five_points.value());
}

TEST_CASE("equal weights change nothing, and a weight of 0 is a question less") {
  ZipfWorld world{0};
  for (std::size_t questions = 2; questions < 14; ++questions) {
    std::vector<Moments> asked;
    while (asked.size() < questions) asked.push_back(world.ask(world.chance_about(0.4)));
    const Interval plain = interval_of(asked, true).value();
    std::vector<double> weights(questions, 0.25);
    asked.push_back(world.ask(1));
    weights.push_back(0);
    const Interval weighted = interval_of(asked, weights, true).value();
    CHECK((weighted.low == plain.low && weighted.high == plain.high));

    std::vector<Pair> pairs = world.ask_twice(0, questions, 0.2).pairs;
    const PairedChange change = change_of(pairs, true);
    pairs.push_back({{0, 5}, {5, 5}, 0});
    CHECK(change_of(pairs, true).p_value == change.p_value);
    CHECK(change_of(pairs, true).after == change.after);
  }
  CHECK(effective_count(std::vector{3.0, 1.0}) == 1.6);
}

TEST_CASE("an amount is read as people write it") {
  for (const char* text : {"12000", "12,000", "１２，０００", "12 000", "1.2万", "１．２ 萬",
                           "1.2W", "12k", "1.2E+04", " +12000.00 "}) {
    CAPTURE(text);
    CHECK(amount_in(text) == 12'000);
  }
  CHECK(amount_in("1.1万") == 11'000);
  CHECK(amount_in("35％") == 0.35);
  CHECK(amount_in("－5") == -5);
  for (const char* text : {"", "万", "high", "1,5", "0,500", "1,2000", "<10", "1万+", "1-2k", "nan",
                           "inf", "1e999", "0x10", "5kg"}) {
    CAPTURE(text);
    CHECK(!amount_in(text));
  }
  std::mt19937_64 random(5);
  for (int trial = 0; trial < 500; ++trial) {
    const std::uint64_t number = random() >> (16 + random() % 48);
    std::string text = std::to_string(number);
    for (auto at = std::ssize(text) - 3; at > 0; at -= 3) text.insert(at, ",");
    CHECK(amount_in(text) == static_cast<double>(number));
  }
}
