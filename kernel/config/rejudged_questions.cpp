#include "config/rejudged_questions.hpp"

#include "base/log.hpp"
#include "config/resolve.hpp"

namespace sounding {

Json questions_for_rejudging(const Node& root, const Catalog& catalog,
                             const std::filesystem::path& workspace) {
  try {
    return resolve_questions(root, catalog, workspace);
  } catch (const InputError& error) {
    if (code_of(error.message).starts_with("config.weight")) throw;
    log::warn(Message("config.tags_unused",
                      "the tags and weights of the config's questions are not used: {}",
                      error.message));
    return Json::array();
  }
}

}  // namespace sounding
