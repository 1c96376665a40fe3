#pragma once

#include "run/instance.hpp"

#include <functional>

namespace sounding {

/// `judge` is the description of the judge that it reads, or null.
std::unique_ptr<Instance> make_metric(const Catalog& catalog, const Step& step, const Json& judge);

/// The plugin instances of a run. Making them is the last check before anything is sent.
struct Cast {
  /// Only the platforms and sources that have work are made, so the others need no key or file.
  Cast(const Experiment& experiment, const Catalog& catalog,
       const std::function<bool(const Step&)>& has_work);

  Instances collectors;  ///< Platforms, then sources.
  Instances models;      ///< Those that a judge will ask.
  Instances judges;
  Instances metrics;
  Instances reporters;
};

}  // namespace sounding
