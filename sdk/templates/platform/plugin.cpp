#include <sounding/http.hpp>
#include <sounding/plugin.hpp>

// One attempt at one question. Sounding owns concurrency, pacing, retries and deadlines.
struct MyPlugin {
  struct Params {
    std::string url;
    void declare(sounding::Fields& field) {
      field("url", url, "Takes a question, and gives the answer. Without it, this echoes.");
    }
  } params;

  static sounding::About about() { return {.name = "my_plugin", .version = "1"}; }

  sounding::Task<sounding::Answer> ask(sounding::Call call, const sounding::Question& question) {
    sounding::Answer answer;
    answer.text = question.text;
    if (params.url.empty()) co_return answer;

    const sounding::http::Request request{.method = "POST", .url = params.url, .body = answer.text};
    const auto response = co_await sounding::http::fetch(call, request);
    if (response.code == 429) throw sounding::Failure(sounding::Status::rate_limited, "too fast");
    if (response.code != 200)
      throw sounding::Failure(sounding::Status::transient, "HTTP " + std::to_string(response.code));
    answer.text = response.body;
    co_return answer;
  }
};

SOUNDING_PLUGIN(MyPlugin)
