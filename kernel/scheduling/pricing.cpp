#include "scheduling/pricing.hpp"

#include "host/instance.hpp"

#include <algorithm>

namespace sounding {

double cost_of(const Consumption& used, const Price& price) {
  const double cached = std::min(used.cached_tokens, used.input_tokens);
  const double tokens = (used.input_tokens - cached) * price.input +
                        cached * price.cached_input.value_or(price.input) +
                        used.output_tokens * price.output;
  return tokens / 1e6 + used.searches * price.search.value_or(0);
}

Forecast::Forecast(const Instance& platform) : deep_(platform.context.value("mode", "") == "deep") {
  const Json allowance = platform.traits.value("allowance", Json::object());
  const Json output_limit = platform.traits.value("output_limit", Json());
  const double assumed_limit = default_output_limit(deep_);
  limit_ = {.input_tokens = allowance.value("input_tokens", 0.0),
            .output_tokens = output_limit.is_number() ? output_limit.get<double>() : assumed_limit,
            .searches = allowance.value("searches", 0.0)};
}

Consumption Forecast::at_worst(double question_bytes) const {
  constexpr double chat_template_tokens = 64;
  // No tokeniser makes more tokens than there are bytes.
  return {limit_.input_tokens + question_bytes + chat_template_tokens, limit_.output_tokens,
          limit_.searches};
}

Consumption Forecast::typically(double question_bytes) const {
  return {limit_.input_tokens / 3 + question_bytes / 3,
          std::min(limit_.output_tokens, deep_ ? 3000.0 : 1000.0), limit_.searches / 3};
}

}  // namespace sounding
