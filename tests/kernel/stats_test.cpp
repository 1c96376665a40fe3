#include "stats/contrast.hpp"
#include "stats/differences.hpp"
#include "stats/interval.hpp"
#include "stats/paired.hpp"
#include "support/catch.hpp"

#include <algorithm>
#include <cstdio>
#include <random>

using namespace sounding;

namespace {

/// Questions whose repeats are correlated: each has its own rate, drawn from a beta distribution.
struct World {
  double question_rate() {
    const double weight = 1 / correlation - 1;
    const double hits = std::gamma_distribution(rate * weight)(random);
    return hits / (hits + std::gamma_distribution((1 - rate) * weight)(random));
  }

  Moments ask(double chance) {
    Moments question;
    for (int repeat = 0; repeat < repeats; ++repeat) {
      question.add(sounding_ratio{std::bernoulli_distribution(chance)(random) ? 1.0 : 0.0, 1});
    }
    return question;
  }

  double coverage(int questions, int trials) {
    int covered = 0;
    for (int trial = 0; trial < trials; ++trial) {
      std::vector<Moments> asked;
      while (std::ssize(asked) < questions) asked.push_back(ask(question_rate()));
      const Interval interval = interval_of(asked, true).value();
      covered += interval.low <= rate && rate <= interval.high ? 1 : 0;
    }
    const double share = static_cast<double>(covered) / trials;
    std::printf("coverage: %d questions, rate %.1f, correlation %.1f: %.3f\n", questions, rate,
                correlation, share);
    return share;
  }

  /// Questions that are asked twice, and whose rates rise by `rise` on average. Each also drifts.
  QuestionSums ask_twice(std::size_t first, std::size_t questions, double rise) {
    QuestionSums group;
    for (std::size_t question = first; question < first + questions; ++question) {
      const double before = question_rate();
      const double after = before + (1 - before) * rise / (1 - rate);
      const double drift = std::uniform_real_distribution(-0.4, 0.4)(random);
      group.at(question) = {ask(before).sum, ask(after + drift * std::min(after, 1 - after)).sum};
    }
    return group;
  }

  /// How often a lift is reported, where all the questions rise by 15 points.
  double lifts_found(std::size_t treated, std::size_t others, double lift, int trials) {
    int found = 0;
    for (int trial = 0; trial < trials; ++trial) {
      const QuestionSums control = ask_twice(0, others, 0.15);
      const Contrast contrast =
          contrast_of(control, ask_twice(others, treated, 0.15 + lift)).value();
      found += contrast.p_value < significance && (lift == 0 || contrast.second > contrast.first)
                   ? 1
                   : 0;
    }
    const double share = static_cast<double>(found) / trials;
    std::printf("lift of %.2f: %zu against %zu questions, correlation %.1f: found in %.3f\n", lift,
                treated, others, correlation, share);
    return share;
  }

  double rate;
  double correlation;
  int repeats = 5;
  std::mt19937 random{7};
};

std::vector<Moments> questions_of(const std::vector<std::vector<double>>& values) {
  std::vector<Moments> questions(values.size());
  for (std::size_t index = 0; index < values.size(); ++index) {
    for (const double value : values[index]) questions[index].add(sounding_ratio{value, 1});
  }
  return questions;
}

}  // namespace

TEST_CASE("intervals cover a rate 93 to 98% of the time") {
  const int questions = GENERATE(30, 100);
  World world{.rate = GENERATE(0.3, 0.5, 0.7), .correlation = GENERATE(0.2, 0.5, 0.8)};
  CHECK(world.coverage(questions, 2000) == Approx(0.955).margin(0.025));
}

TEST_CASE("intervals hold for a low rate and few questions") {
  World world{.rate = 0.1, .correlation = GENERATE(0.2, 0.5, 0.8), .repeats = 10};
  CHECK(world.coverage(20, 4000) > 0.93);
}

TEST_CASE("a rate's interval holds Wilson's") {
  World world{.rate = 0.3, .correlation = 0.3};
  for (int trial = 0; trial < 2000; ++trial) {
    std::vector<Moments> asked;
    Moments all;
    while (std::ssize(asked) <= trial % 12)
      all.add(asked.emplace_back(world.ask(world.question_rate())));
    const Interval plain = wilson(all.sum.numerator / all.sum.denominator, all.sum.denominator);
    const Interval ours = interval_of(asked, true).value();
    REQUIRE((0 <= ours.low && ours.low <= plain.low + 1e-12));
    REQUIRE((plain.high - 1e-12 <= ours.high && ours.high <= 1));
  }
}

TEST_CASE("known intervals") {
  CHECK(wilson(0.5, 20).low == Approx(0.29930).margin(1e-5));
  // Question means 2, 4 and 6: a standard error of 2 / sqrt(3), and t = 4.3027.
  CHECK(interval_of(questions_of({{1, 3}, {4, 4}, {5, 7}}), false).value().high == Approx(8.96828));
  CHECK(interval_of(questions_of({{2, 4, 6}}), false).value().high == Approx(8.96828));
  CHECK_FALSE(interval_of(questions_of({{2}}), false));
  CHECK_FALSE(interval_of(questions_of({{}, {}}), true));
}

TEST_CASE("the sign-flip test gives the published check value") {
  const std::vector<double> before{3, 3, 3, 2, 0, 0, 0, 0, 3, 3};
  const std::vector<double> after{1, 0, 2, 0, 0, 0, 1, 0, 3, 3};
  std::vector<Pair> pairs(before.size());
  for (std::size_t index = 0; index < pairs.size(); ++index)
    pairs[index] = {{before[index], 3}, {after[index], 3}};
  const PairedChange change = change_of(pairs);
  CHECK(change.after.value() - change.before.value() == Approx(-7.0 / 30));
  CHECK(change.p_value == 0.1875);
}

TEST_CASE("exact and sampled flips agree with the binomial") {
  const auto p_of = [](std::size_t up, std::size_t down) {
    std::vector<double> differences(up, 0.1);
    differences.resize(up + down, -0.1);
    return sign_flip_p(differences);
  };
  CHECK(p_of(6, 0) == 2.0 / 64);
  CHECK(p_of(22, 10) == Approx(0.050102).margin(1e-6));
  CHECK(p_of(27, 13) == Approx(0.038477).margin(0.004));
  CHECK(p_of(5, 5) == 1);
  CHECK(p_of(0, 0) == 1);
}

TEST_CASE("Holm's correction") {
  const std::vector<double> p_values{0.25, 0.0625, 0.1875, 0.75};
  CHECK(holm(p_values) == std::vector{0.5625, 0.25, 0.5625, 0.75});
}

TEST_CASE("with no true change, one is reported at most 6% of the time") {
  const int questions = GENERATE(10, 30);
  World world{.rate = 0.4, .correlation = 0.5};
  constexpr int trials = 1000;
  int reported = 0;
  for (int trial = 0; trial < trials; ++trial) {
    std::vector<Pair> pairs(questions);
    for (Pair& pair : pairs) {
      const double chance = world.question_rate();
      pair = {world.ask(chance).sum, world.ask(chance).sum};
    }
    reported += change_of(pairs).p_value.value() < 0.05 ? 1 : 0;
  }
  std::printf("false alarms: %d questions: %d of %d\n", questions, reported, trials);
  CHECK(reported <= 0.06 * trials);
}

TEST_CASE("an interval always has a width, and holds its estimate") {
  std::mt19937 random(17);
  const auto up_to = [&](int most) { return std::uniform_int_distribution(0, most)(random); };
  for (int trial = 0; trial < 5000; ++trial) {
    const bool fraction = trial % 2 == 0;
    const int values = 1 + up_to(2);  // So few that they often all agree.
    const auto draw = [&] {
      return sounding_ratio{(1.0 + up_to(values - 1)) / (fraction ? 3 : 1), 1};
    };
    std::vector<Moments> questions(1 + up_to(6));
    std::vector<Pair> pairs;
    Moments all;
    for (Moments& question : questions) {
      for (int repeat = up_to(2); repeat >= 0; --repeat) question.add(draw());
      all.add(question);
      pairs.push_back({draw(), draw()});
    }
    const auto check = [](const std::optional<Interval>& interval, double estimate) {
      if (!interval) return;
      CHECK(interval->high - interval->low > 1e-6);
      CHECK((interval->low - 1e-9 <= estimate && estimate <= interval->high + 1e-9));
    };
    check(interval_of(questions, fraction), all.sum.numerator / all.sum.denominator);
    const PairedChange change = change_of(pairs, fraction);
    check(change.interval, change.after.value() - change.before.value());
  }
}

TEST_CASE("a rise that all questions share is taken for a lift at most 5% of the time") {
  for (const double correlation : {0.2, 0.5, 0.8}) {
    CHECK(World{0.3, correlation, 10}.lifts_found(20, 20, 0, 4000) <= 0.05);
    CHECK(World{0.3, correlation, 10}.lifts_found(5, 40, 0, 4000) <= 0.05);
  }
}

TEST_CASE("a lift of 25 points on 20 against 20 questions is found 80% of the time") {
  for (const double correlation : {0.2, 0.5, 0.8})
    CHECK(World{0.3, correlation, 10}.lifts_found(20, 20, 0.25, 400) >= 0.8);
}

TEST_CASE("groups that are alike are said to differ at most 5% of the time") {
  for (const bool share_questions : {true, false}) {
    World world{0.3, 0.5};
    constexpr int trials = 2000;
    std::vector<GroupDifference> differences;
    const auto groups_of = [&](std::size_t /*figure*/) {
      std::vector<QuestionSums> groups;
      for (const char* name : {"a", "b", "c", "d"}) groups.push_back({name, false});
      for (std::size_t question = 0; question < (share_questions ? 15U : 60U); ++question) {
        const double chance = world.question_rate();
        for (std::size_t at = 0; at < groups.size(); ++at) {
          if (share_questions || question % groups.size() == at)
            groups[at].at(question).after = world.ask(chance).sum;
        }
      }
      return groups;
    };
    for (int trial = 0; trial < trials; ++trial)
      add_differences(differences, {"platform", "", groups_of}, {.figures = {{.id = "rate"}}});
    const auto clear = std::ranges::count_if(differences, &GroupDifference::is_clear);
    std::printf("4 equal groups, %s: differ in %.3f\n", share_questions ? "paired" : "unpaired",
                static_cast<double>(clear) / trials);
    CHECK(differences.size() == trials);
    CHECK(clear <= trials / 20);
  }
}

TEST_CASE("a contrast has Welch's interval, and turns with its groups") {
  const auto group_of = [](std::size_t first, const std::vector<double>& values) {
    QuestionSums group{"", false};
    for (const double value : values) group.at(first++).after = {value, 1};
    return group;
  };
  const QuestionSums low = group_of(0, {1, 2, 3, 4, 5});
  const QuestionSums high = group_of(5, {3, 4, 5, 6, 7});
  const Contrast contrast = contrast_of(low, high).value();  // t is 2, with 8 degrees of freedom.
  CHECK(std::abs(contrast.p_value - 0.0805) < 1e-4);
  CHECK(std::abs(contrast.interval.value().high - 4.306) < 1e-3);
  CHECK(std::abs(contrast_of(high, low).value().interval.value().low + 4.306) < 1e-3);
  // Five paired questions cannot be clear, however well they agree.
  CHECK(contrast_of(low, group_of(0, {3, 4, 5, 6, 7})).value().p_value == 0.0625);
  CHECK(!contrast_of(low, {"", false}));
}

TEST_CASE("questions that did not change are no evidence of a change in a share") {
  std::vector<Pair> questions(20, Pair{{0, 5}, {0, 5}});
  questions.front().after = {1, 6};
  CHECK(change_of(questions, true).p_value == 1);
}
