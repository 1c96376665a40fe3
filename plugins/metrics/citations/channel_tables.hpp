#pragma once

#include "channels.hpp"

namespace sounding::citing {

/// What the tables of channels and of actions are made from.
struct ChannelStudy {
  Call call;
  const Channels& channels;
  const Askings& askings;

  const ChannelCounts& counts() const { return channels.leading(); }
};

/// The rates of the answers that cite a row at all, for rivals alone and for the target.
Column cited_column(const StandingFacets& facets);
Column rivals_column(const StandingFacets& facets);
Column target_column(const StandingFacets& facets);

/// The rivals that the channel is cited for, the commonest first.
Texts rivals_of(const Channel& channel);

/// How its citations were tied to brands.
Phrase basis_of(const Standing& standing);

/// The tables `channels`, `channels_by_platform`, `site_kinds` and `page_kinds`, and the gist.
void add_channels(const ChannelStudy& study, std::size_t max_rows, Findings& findings);

/// The tables `actions` and `action_questions`, and a key finding.
void add_actions(const ChannelStudy& study, Findings& findings);

}  // namespace sounding::citing
