#include "threads.hpp"

#include <tuple>

namespace sounding::leads {
namespace {

/// A long number or a UUID. No file's rows are numbered so.
bool is_given_by_a_site(std::string_view id) {
  return id.size() >= 16 &&
         id.find_first_not_of("0123456789abcdefABCDEF-") == std::string_view::npos;
}

/// An id that may be a mere row number needs more beside it.
std::string lead_id_of(const Lead& lead) {
  const Identity& post = lead.identity;
  if (is_given_by_a_site(post.id)) return key_of("lead-", {post.kind, post.id});
  if (post.parent_id.empty() && post.page.ends_with('/' + post.id))
    return key_of("lead-", {post.kind, post.page});
  return key_of(
      "lead-", {post.kind, post.id, post.parent_id, post.first_line, lead.author, lead.note_title});
}

}  // namespace

void Threads::add(const Record& record) {
  const Json details = Json::parse(record.details);
  Post post{.parent_id = text_at(details, "parent_id"),
            .note_id = field_of(details, "note_id"),
            .link = text_at(details, "source_url")};
  if (post.parent_id.empty()) {
    post.title = record.text.substr(0, record.text.find('\n'));
  } else {
    post.text = record.text;
  }
  by_output_id_.emplace(record.output_id, posts_.size());
  by_id_.emplace(record.id, posts_.size());
  posts_.push_back(std::move(post));
}

/// Several rows may have an id. A note comes before a comment, and then the last before `by`.
const Threads::Post* Threads::named(const std::string& id, const Post& by) const {
  if (id.empty()) return nullptr;
  const auto standing = [&](const Post* post) {
    return std::tuple(post->parent_id.empty(), post < &by, -std::abs(post - &by));
  };
  const Post* best = nullptr;
  for (auto [at, end] = by_id_.equal_range(id); at != end; ++at) {
    const Post* post = &posts_[at->second];
    if (post != &by && (best == nullptr || standing(post) > standing(best))) best = post;
  }
  return best;
}

const Threads::Post* Threads::note_of(const Post& post) const {
  const Post* at = &post;
  // Counted, since a file's rows may answer each other in a circle.
  for (std::size_t left = posts_.size(); at != nullptr && left > 0; --left) {
    if (at->parent_id.empty()) return at;
    const Post* stated = named(at->note_id, *at);
    at = stated != nullptr && stated->parent_id.empty() ? stated : named(at->parent_id, *at);
  }
  return nullptr;
}

void Threads::place(Lead& lead) const {
  if (const auto own = by_output_id_.find(lead.output_id); own != by_output_id_.end()) {
    const Post& post = posts_[own->second];
    if (const Post* parent = named(post.parent_id, post)) lead.answered = parent->text;
    if (const Post* note = note_of(post); note != nullptr && note != &post) {
      lead.note_title = note->title;
      if (lead.link.empty()) lead.link = note->link;
    }
  }
  if (lead.lead_id.empty()) lead.lead_id = lead_id_of(lead);
}

}  // namespace sounding::leads
