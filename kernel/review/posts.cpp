#include "review/posts.hpp"

#include "host/record_details.hpp"

#include <sounding/digest.hpp>

#include <fmt/format.h>

#include <tuple>

namespace sounding {
namespace {

/// A long number or a UUID, as sites give them. No file's rows are numbered so.
bool is_given_by_a_site(std::string_view id) {
  return id.size() >= 16 &&
         id.find_first_not_of("0123456789abcdefABCDEF-") == std::string_view::npos;
}

}  // namespace

Posts::Posts(Ledger& ledger, const Run& run,
             const std::function<bool(std::string_view)>& is_wanted) {
  ledger.each_record(run, "", [&](const JudgedRecord& each) {
    const Record& record = each.record;
    if (!record.is_ok() || (is_wanted && !is_wanted(each.collector))) return true;
    places_[each.key] = posts_.size();
    by_id_.emplace(record.id, posts_.size());
    posts_.push_back({each.key, each.sample, std::string(record.id),
                      read_text(record.details, "parent_id"),
                      sha256(fmt::format("{}\n{}", record.kind, record.text)),
                      std::string(record.text.substr(0, record.text.find('\n')))});
    return true;
  });
}

Posts Posts::without(const std::set<Key>& records) const {
  Posts rest = *this;
  std::erase_if(rest.by_id_,
                [&](const auto& entry) { return records.contains(posts_[entry.second].key); });
  return rest;
}

const Posts::Post* Posts::find(Key record) const {
  const auto place = places_.find(record);
  return place == places_.end() ? nullptr : &posts_[place->second];
}

/// As a judge is given them: a root before a comment, one of the child's own sample before any
/// other, and then the last before the child, or else the first.
const Posts::Post* Posts::parent_of(const Post& child) const {
  if (child.parent_id.empty()) return nullptr;
  const auto standing = [&](const Post* post) {
    return std::tuple(post->parent_id.empty(), post->sample == child.sample, post < &child,
                      -std::abs(post - &child));
  };
  const Post* best = nullptr;
  for (auto [at, end] = by_id_.equal_range(child.parent_id); at != end; ++at) {
    const Post* post = &posts_[at->second];
    if (post != &child && (best == nullptr || standing(post) > standing(best))) best = post;
  }
  return best;
}

std::optional<Key> Posts::parent_of(Key record) const {
  const Post* post = find(record);
  const Post* parent = post == nullptr ? nullptr : parent_of(*post);
  return parent == nullptr ? std::nullopt : std::optional(parent->key);
}

std::optional<Key> Posts::root_of(Key record) const {
  const Post* post = find(record);
  // Counted, since a file's rows may answer each other in a circle.
  for (std::size_t left = posts_.size(); post != nullptr && left > 0; --left) {
    post = parent_of(*post);
    if (post != nullptr && post->parent_id.empty()) return post->key;
  }
  return std::nullopt;
}

std::string Posts::name_of(Key record) const {
  const Post* post = find(record);
  if (post == nullptr) return "";
  std::string all = post->digest + post->id;
  if (!is_given_by_a_site(post->id)) {
    const Post* parent = parent_of(*post);
    all += fmt::format("\n{}\n{}", post->parent_id, parent == nullptr ? "" : parent->first_line);
  }
  return sha256(all).substr(0, 32);
}

std::multimap<std::string, Key> Posts::by_name() const {
  std::multimap<std::string, Key> names;
  for (const Post& post : posts_) names.emplace(name_of(post.key), post.key);
  return names;
}

}  // namespace sounding
