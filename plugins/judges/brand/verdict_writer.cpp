#include "verdict_writer.hpp"

#include <algorithm>
#include <ranges>

namespace sounding::brand {
namespace {

/// Cuts many spans from one text, each time from where it last stood.
class Slicer {
 public:
  explicit Slicer(std::string_view text) : text_(text) {}

  std::string_view operator()(Span span) {
    const std::size_t begin = byte_at(span.begin);
    return text_.substr(begin, byte_at(span.end) - begin);
  }

 private:
  std::size_t byte_at(std::uint32_t position) {
    while (position_ > position) position_ -= starts_code_point(text_[--byte_]) ? 1 : 0;
    // No code point is shorter than a byte, so such a step never goes too far.
    while (byte_ < text_.size() && (position_ < position || !starts_code_point(text_[byte_]))) {
      const std::string_view step = text_.substr(byte_, std::max(position - position_, 1U));
      position_ += static_cast<std::uint32_t>(count_code_points(step));
      byte_ += step.size();
    }
    return byte_;
  }

  std::string_view text_;
  std::size_t byte_ = 0;
  std::uint32_t position_ = 0;
};

const std::string& name_in(const Assessment& found, std::uint32_t brand) {
  return brand < found.brands.size() ? found.brands[brand].name
                                     : found.others[brand - found.brands.size()].name;
}

}  // namespace

RawJson VerdictWriter::write(const Assessment& found) {
  group_by_brand(found);
  json_.clear();
  json_.begin_object();
  write_target(found);
  write_dimensions(found);
  write_brands(found);
  write_others(found);
  write_products(found);
  json_.member("branded", found.branded);
  write_opinions(found);
  write_doubts(found);
  write_denials(found);
  write_near_matches(found);
  if (found.evidence != nullptr) write_dropped(found);
  json_.end_object();
  return {json_.text()};
}

void VerdictWriter::group_by_brand(const Assessment& found) {
  for (const std::uint32_t brand : named_) spans_[brand].clear();
  named_.clear();
  spans_.resize(found.brands.size());
  for (const Mention& mention : found.matches.mentions) {
    for (std::optional brand = mention.brand; brand; brand = found.brands[*brand].parent) {
      if (spans_[*brand].empty()) named_.push_back(*brand);
      spans_[*brand].push_back(found.prose.span_of(mention.range));
    }
  }
}

void VerdictWriter::write_target(const Assessment& found) {
  const std::vector<Span>& spans = spans_[target];
  json_.member("mentioned", !spans.empty()).member("mention_count", spans.size());
  if (spans.empty()) {
    json_.member("first_position", nullptr).member("rank", nullptr);
  } else {
    const auto is_rival = [&](std::uint32_t brand) { return found.brands[brand].is_rival; };
    json_.member("first_position", spans.front().begin)
        .member("rank",
                std::count_if(named_.begin(), std::ranges::find(named_, target), is_rival) + 1);
  }
}

void VerdictWriter::write_dimensions(const Assessment& found) {
  json_.key("dimensions").begin_array();
  for (std::size_t index = 0; index < found.dimensions.size(); ++index) {
    if (found.said[index]) json_.value(found.dimensions[index].name);
  }
  json_.end_array();
  if (found.evidence == nullptr) return;

  json_.key("dimension_evidence").begin_array();
  for (std::size_t index = 0; index < found.dimensions.size(); ++index) {
    if (!found.said[index]) continue;
    json_.begin_object().member("name", found.dimensions[index].name);
    write_quote(found.text, found.evidence->quotes[index]);
    json_.end_object();
  }
  json_.end_array();
}

void VerdictWriter::write_brands(const Assessment& found) {
  json_.key("brands").begin_array();
  for (const std::uint32_t brand : named_) {
    const std::vector<Span>& spans = spans_[brand];
    json_.begin_object().member("name", found.brands[brand].name).member("count", spans.size());
    write_spans(spans);
    if (!found.brands[brand].is_rival) json_.member("rival", false);
    if (found.evidence != nullptr) {
      const auto& [spellings, stance, quote] = found.evidence->stances[brand];
      json_.member("spellings", spellings).member("stance", stance);
      write_quote(found.text, quote);
    }
    json_.end_object();
  }
  json_.end_array();
}

void VerdictWriter::write_others(const Assessment& found) {
  json_.key("other_brands").begin_array();
  std::vector<Span> spans;
  for (const OtherBrand& other : found.others) {
    spans.clear();
    for (const Range place : other.places) spans.push_back(found.prose.span_of(place));
    json_.begin_object().member("name", other.name);
    write_spans(spans);
    json_.end_object();
  }
  json_.end_array();
}

void VerdictWriter::write_products(const Assessment& found) {
  struct Product {
    const std::string* name;
    const std::string* brand;
    std::vector<Span> spans;
  };
  std::vector<Product> products;
  const auto add = [&](const Named& product, const Brand& brand, Range place) {
    auto entry = std::ranges::find(products, &product.name, &Product::name);
    if (entry == products.end()) entry = products.insert(entry, {&product.name, &brand.name});
    entry->spans.push_back(found.prose.span_of(place));
  };
  for (const Mention& mention : found.matches.mentions) {
    const Brand& brand = found.brands[mention.brand];
    if (brand.parent) add(brand, found.brands[*brand.parent], mention.range);
    if (mention.product != no_index) add(brand.products[mention.product], brand, mention.range);
  }
  if (products.empty()) return;
  json_.key("products").begin_array();
  for (const auto& [name, brand, spans] : products) {
    json_.begin_object()
        .member("name", *name)
        .member("brand", *brand)
        .member("count", spans.size());
    write_spans(spans);
    json_.end_object();
  }
  json_.end_array();
}

void VerdictWriter::write_opinions(const Assessment& found) {
  if (!found.opinions) return;
  for (const Polarity polarity : {Polarity::praise, Polarity::criticism}) {
    json_.key(polarity == Polarity::praise ? "praised" : "criticised").begin_array();
    for (const Opinion& opinion : *found.opinions) {
      if (opinion.brand == target && opinion.polarity == polarity) json_.value(opinion.theme);
    }
    json_.end_array();
  }
  Slicer words_at(found.text);
  json_.key("opinions").begin_array();
  for (const auto& [brand, theme, polarity, quote] : *found.opinions) {
    json_.begin_object().member("brand", name_in(found, brand)).member("theme", theme);
    json_.member("polarity", name_of(polarity)).member("quote", words_at(quote)).key("span");
    write_span(quote);
    json_.end_object();
  }
  json_.end_array();
}

void VerdictWriter::write_denials(const Assessment& found) {
  if (found.matches.denials.empty()) return;
  json_.key("denied").begin_array();
  for (const Mention& denial : found.matches.denials) {
    json_.begin_object().member("name", found.brands[denial.brand].name).key("span");
    write_span(found.prose.span_of(denial.range));
    json_.end_object();
  }
  json_.end_array();
}

void VerdictWriter::write_near_matches(const Assessment& found) {
  for (const bool of_target : {true, false}) {
    const auto belongs = [&](const NearMatch& near) {
      return (near.brand == target) == of_target && spans_[near.brand].empty();
    };
    if (std::ranges::none_of(found.near_matches, belongs)) continue;
    json_.key(of_target ? "near_matches" : "rival_near_matches").begin_array();
    for (const NearMatch& near : found.near_matches | std::views::filter(belongs)) {
      if (of_target) {
        json_.value(near.text);
      } else {
        json_.begin_object()
            .member("name", found.brands[near.brand].name)
            .member("text", near.text)
            .end_object();
      }
    }
    json_.end_array();
  }
}

void VerdictWriter::write_doubts(const Assessment& found) {
  if (found.matches.doubts.empty()) return;
  json_.key("doubtful").begin_array();
  for (const auto& [hit, counted] : found.matches.doubts) {
    json_.begin_object().member("name", found.brands[hit.brand].name).key("span");
    write_span(found.prose.span_of(hit.range));
    json_.member("counted", counted).end_object();
  }
  json_.end_array();
}

void VerdictWriter::write_dropped(const Assessment& found) {
  const Evidence& evidence = *found.evidence;
  if (!evidence.unknown_opinions.empty()) {
    json_.key("unknown_opinions").begin_array();
    for (const auto& [brand, polarity] : evidence.unknown_opinions) {
      json_.begin_object().member("brand", name_in(found, brand));
      json_.member("polarity", name_of(polarity)).end_object();
    }
    json_.end_array();
  }
  if (evidence.may_lack_brands) json_.member("brands_incomplete", true);
  if (!evidence.unknown_dimensions.empty())
    json_.member("unknown_dimensions", evidence.unknown_dimensions);
  if (evidence.dropped.parts.empty()) return;
  json_.key("dropped").begin_array();
  for (const auto& [of, reason] : evidence.dropped.parts) {
    json_.begin_object().member("of", of).member("reason", reason).end_object();
  }
  json_.end_array();
}

/// The words are the text's own, not the model's copy of them.
void VerdictWriter::write_quote(std::string_view text, std::optional<Span> quote) {
  if (!quote) {
    json_.member("quote", nullptr).member("quote_span", nullptr);
    return;
  }
  json_.member("quote", slice(text, *quote)).key("quote_span");
  write_span(*quote);
}

void VerdictWriter::write_spans(std::span<const Span> spans) {
  json_.member("first_position", spans.front().begin).key("spans").begin_array();
  for (const Span span : spans) write_span(span);
  json_.end_array();
}

void VerdictWriter::write_span(Span span) {
  json_.begin_array().value(span.begin).value(span.end).end_array();
}

}  // namespace sounding::brand
