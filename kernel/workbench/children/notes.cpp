#include "workbench/children/notes.hpp"

#include "base/system_errors.hpp"
#include "workbench/api/errors.hpp"

#include <sounding/message_json.hpp>

namespace sounding::workbench {
namespace {

using TextMap = std::map<std::string, std::string>;

constexpr const char* language_header = "sounding-language";

/// Its words are chosen later, for each reader of a job.
[[noreturn]] void throw_error_in(const Json& data) {
  Message message = read_message(data.at("message"));
  if (!data.contains("bare")) {
    Refusal refusal(data.at("status"), data.at("code"), std::move(message));
    refusal.field = data.value("field", "");
    throw Refusal(std::move(refusal));
  }
  InputError error(message);
  error.bare = read_message(data.at("bare"));
  error.pointer = data["field"];
  throw InputError(std::move(error));
}

}  // namespace

isolation::Note note_of(const Request& request, const User& user) {
  return {"request",
          {{"method", request.method},
           {"path", request.path},
           {"params", request.params},
           {"language", request.header(language_header)},
           {"user", user},
           {"crashes", Json::array()}},
          std::string(request.body)};
}

Request request_in(const isolation::Note& note) {
  Request request;
  request.method = note.data.at("method");
  request.path = note.data.at("path");
  request.params = note.data.at("params").get<TextMap>();
  request.headers[language_header] = note.data.at("language");
  request.body_size = note.bytes.size();
  request.body = note.bytes;
  return request;
}

isolation::Note note_of(Response response) {
  const bool is_file = !response.file.empty();
  return {"response",
          {{"status", response.status},
           {"type", response.type},
           {"headers", response.headers},
           {"is_file", is_file}},
          is_file ? response.file.string() : std::move(response.body)};
}

isolation::Note note_of(const std::exception& error) {
  const auto [status, code] = status_of(error);
  Json data = {{"status", status}, {"code", code}, {"message", write_message(reason_of(error))}};
  if (const auto* refusal = dynamic_cast<const Refusal*>(&error)) data["field"] = refusal->field;
  const auto* input = dynamic_cast<const InputError*>(&error);
  if (input != nullptr && !input->pointer.empty())
    data.update({{"field", input->pointer}, {"bare", write_message(input->bare)}});
  return {"error", std::move(data)};
}

Response response_in(isolation::Note note) {
  if (note.kind == "error") throw_error_in(note.data);
  if (note.kind != "response") throw Error(read_message(note.data));
  Response response{.status = note.data.at("status"),
                    .type = note.data.at("type"),
                    .headers = note.data.at("headers").get<TextMap>()};
  if (note.data.at("is_file") == true) {
    response.file = note.bytes;
  } else {
    response.body = std::move(note.bytes);
  }
  return response;
}

}  // namespace sounding::workbench
