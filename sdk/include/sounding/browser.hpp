#pragma once

#include <sounding/abi/browser.h>
#include <sounding/call.hpp>

#include <string>

namespace sounding {

/// Performs one action of docs/browser-service.md and gives its result, or throws. Its bulk goes to
/// `bytes`. Name the action before the `co_await`: GCC 12 rejects a braced literal there.
inline Task<Json> act(Call call, const Json& action, std::string* bytes = nullptr) {
  struct Reply {
    std::string result;
    std::string* bytes;
    Pending<sounding_status> ended;
  } reply{{}, bytes, {}};
  const auto done = [](void* context, sounding_status status, sounding_view result,
                       sounding_view bulk) {
    auto& self = *static_cast<Reply*>(context);
    self.result = from_abi(result);
    if (self.bytes != nullptr) *self.bytes = from_abi(bulk);
    self.ended.resolve(status);
  };
  call.service<sounding_browser>(SOUNDING_BROWSER)
      .act(call.abi(), to_abi(dump(action)), done, &reply);

  const sounding_status status = co_await reply.ended;
  if (status != SOUNDING_OK) throw Failure(static_cast<Status>(status), reply.result);
  co_return Json::parse(reply.result);
}

}  // namespace sounding
