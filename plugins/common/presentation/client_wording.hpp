#pragma once

#include <sounding/call.hpp>

#include <memory>
#include <string>

namespace sounding::presentation {

/// Takes out of a notice what only the analyst can use, by the rules of
/// presets/common/client-wording*.yaml.
class ClientWording {
 public:
  explicit ClientWording(Call call);

  /// Empty where nothing of it is for a client.
  std::string of(std::string text) const;

 private:
  struct Rules;
  std::shared_ptr<const Rules> rules_;
};

}  // namespace sounding::presentation
