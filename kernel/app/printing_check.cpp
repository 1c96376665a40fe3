#include "app/printing_check.hpp"

#include "base/terms.hpp"
#include "browser/printer.hpp"

#include <set>

namespace sounding {

void check_printing(const Instances& reporters, const Json& browser) {
  // A check starts a browser, and one command may make many runs.
  thread_local std::set<std::string> passed;
  const std::string program = browser.is_object() ? browser.value("program", "") : "";
  for (const auto& reporter : reporters) {
    if (reporter->traits.other("prints") != true || passed.contains(program)) continue;
    try {
      Loop loop;
      loop.run(browser::check_printer(loop, program));
    } catch (const Error& error) {
      throw InputError(reporter->step.written.origin,
                       Message("where.step", "{} '{}': {}", term(PluginKind::reporter),
                               reporter->step.id, error.message),
                       error.message);
    }
    passed.insert(program);
  }
}

}  // namespace sounding
