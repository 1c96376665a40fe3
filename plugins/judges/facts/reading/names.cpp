#include "names.hpp"

#include "common/brands/names/roster.hpp"

namespace sounding::facts {
namespace {

std::vector<brand::Brand> brands_of(const Sheet& sheet, const std::vector<std::string>& rivals,
                                    const Aliases& aliases) {
  std::vector<brand::Named> names;
  std::map<std::u32string, std::size_t> places;
  const auto add = [&](const std::string& name) {
    const std::u32string key = prose::key_of(name);
    if (!key.empty() && places.try_emplace(key, names.size()).second) names.push_back({name});
  };
  for (const Product& product : sheet.products) add(product.name);
  std::ranges::for_each(rivals, add);
  for (const auto& [name, others] : aliases) {
    if (const auto place = places.find(prose::key_of(name)); place != places.end())
      names[place->second].aliases = others;
  }
  const std::size_t count = names.size();
  return brand::arrange(std::move(names), count, {});
}

/// Prose drops ~ as Markdown, but one alone means "to" or "about". Its wide form is kept, and
/// takes as many code points.
void keep_tildes(std::string_view text, std::string& kept) {
  kept.clear();
  for (std::size_t at = text.find('~'); at != text.npos; at = text.find('~')) {
    const std::size_t end = std::min(text.find_first_not_of('~', at), text.size());
    const bool is_alone = end == at + 1 && !text.substr(0, at).ends_with('\\');
    kept.append(text.substr(0, is_alone ? at : end)).append(is_alone ? "～" : "");
    text.remove_prefix(end);
  }
  kept.append(text);
}

bool is_before_latin_name(Letters letters, Range name) {
  const Letter& next =
      letters[letters.skip_space(letters[name.end].code == U'的' ? name.end + 1 : name.end)];
  return next.capital;
}

}  // namespace

NameFinder::NameFinder(const Sheet& sheet, const std::vector<std::string>& rivals,
                       const Aliases& aliases)
    : tracker_(brands_of(sheet, rivals, aliases), {}), field_(tracker_.brands(), {}) {
  for (const Product& product : sheet.products) keys_.push_back(prose::key_of(product.name));
  const auto index_of = [this](const brand::Named& named) {
    const auto found = std::ranges::find(keys_, prose::key_of(named.name));
    return found == keys_.end() ? Owner::other : static_cast<std::uint32_t>(found - keys_.begin());
  };
  for (const brand::Brand& tracked : tracker_.brands()) {
    std::vector<std::uint32_t>& indices = tracked_as_.emplace_back(1, index_of(tracked));
    std::ranges::transform(tracked.products, std::back_inserter(indices), index_of);
  }
}

Subject NameFinder::subject_of(Letters letters, const brand::Mention& mention) const {
  static const Words variants(words_of("variants"));
  static const Words offshoots(words_of("offshoots"));
  const std::size_t place = mention.product == brand::no_index ? 0 : mention.product + 1;
  Subject subject{mention.range, {tracked_as_[mention.brand][place]}, true};
  const std::uint32_t next = letters.skip_space(mention.range.end);
  if (const std::uint32_t size = variants.after(letters, next);
      size > 0 && !letters[next + size].is_digit()) {
    subject.owner.is_variant = true;
    subject.range.end = next + size;
  }
  // 问界M5 is not 问界.
  const bool is_make = !letters.any_in(mention.range, &Letter::is_digit) &&
                       brand::is_before_model(letters, mention.range);
  if (is_make || offshoots.after(letters, next) > 0) subject.owner = {};
  return subject;
}

std::optional<std::uint32_t> NameFinder::product_in(std::string_view question,
                                                    const brand::Asked& asked) {
  prose::Prose prose;
  prose.read(question);
  std::optional<std::uint32_t> product;
  for (const brand::Mention& mention : tracker_.find(prose, asked).mentions) {
    const std::uint32_t named = subject_of(prose.letters(), mention).owner.product;
    product = product.value_or(named) == named ? named : Owner::other;
  }
  return product;
}

/// 小米SU7 stays the subject in 依托小米生态.
void NameFinder::drop_passing_makes(Reading& reading) const {
  const Letters letters = reading.letters();
  std::u32string_view product;
  std::erase_if(reading.subjects, [&](const Subject& subject) {
    const std::u32string key = prose::key_of(letters, subject.range);
    if (product.size() > key.size() && product.starts_with(key) &&
        !brand::opens_clause(letters, subject.range.begin) &&
        !is_before_latin_name(letters, subject.range) && !subject.owner.is_ours())
      return true;
    if (subject.owner.is_ours()) product = keys_[subject.owner.product];
    return false;
  });
}

bool NameFinder::read(std::string_view question, std::string_view text, Reading& reading) {
  const brand::Asked& asked = tracker_.read_question(question);
  reading.asked_of = product_in(question, asked);
  keep_tildes(text, text_);
  reading.prose.read(text_);
  std::vector<Subject>& subjects = reading.subjects;
  subjects.clear();
  for (const brand::Mention& mention : tracker_.find(reading.prose, asked).mentions)
    subjects.push_back(subject_of(reading.letters(), mention));
  if (std::ranges::none_of(subjects, &Owner::is_ours, &Subject::owner)) return false;

  const std::size_t tracked = subjects.size();
  const auto add_other = [&](Range name) {
    if (overlapping(std::span(subjects).first(tracked), name).empty())
      subjects.push_back({name, {}, true});
  };
  for (const brand::OtherBrand& other :
       field_.find(text_, reading.prose, tracker_.matcher(), asked))
    std::ranges::for_each(other.places, add_other);
  for (const brand::Candidate& candidate : tracker_.matcher().candidates()) {
    const bool is_a_channel = candidate.term->known != nullptr && candidate.term->known->is_channel;
    if (candidate.is_brand() && !is_a_channel) add_other(candidate.range);
  }
  // 万和 is a brand, but not in 30万和40万.
  std::erase_if(subjects, [letters = reading.letters()](const Subject& one) {
    return letters[one.range.begin - 1].is_digit() && is_one_of(letters[one.range.begin], U"万千");
  });
  put_in_order(subjects);
  drop_passing_makes(reading);
  return true;
}

}  // namespace sounding::facts
