#include "model/program/feature.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <limits>
#include <map>
#include <utility>

namespace wrtcheck::program {
namespace {

using Release = std::pair<int, int>;  // Major and minor.

// Each is the first release that has to differentiate a feature.
constexpr Release Supported{0, 0};
constexpr Release Limitation{std::numeric_limits<int>::max(), 0};
constexpr Release LimitationBefore(int major, int minor) { return {major, minor}; }

struct FeatureInfo {
  std::string_view name;
  Feature parent;
  Release supportedFrom;
};

constexpr std::array<FeatureInfo, featureCount> featureTable{{
#define FEATURE(enumerator, name, needs, support) {name, Feature::needs, support},
#include "model/program/features.def"
#undef FEATURE
}};

const FeatureInfo& infoOf(Feature feature) {
  return featureTable.at(static_cast<std::size_t>(feature));
}

// A development build may lack what its release will have. What has no number is taken for recent.
Release releaseOf(std::string_view version) {
  Release release;
  if (std::sscanf(std::string(version).c_str(), "%4d.%4d", &release.first, &release.second) != 2) {
    return {Limitation.first - 1, 0};
  }
  if (version.ends_with("-dev")) --release.second;
  return release;
}

Features limitationsOf(Release release) {
  Features found;
  for (const Feature each : Features::all().list()) {
    found.set(each, release < infoOf(each).supportedFrom);
  }
  return found;
}

}  // namespace

std::string_view name(Feature feature) { return infoOf(feature).name; }

std::optional<Feature> featureNamed(std::string_view wanted) {
  for (const Feature feature : Features::all().list()) {
    if (name(feature) == wanted) return feature;
  }
  return std::nullopt;
}

Feature parentOf(Feature feature) { return infoOf(feature).parent; }

std::vector<std::string> refusalsOf(Feature limitation) {
  using enum Feature;
  const std::string argument = "autodiff_nondifferentiable_argument";
  const std::string result = "autodiff_nondifferentiable_result";
  const std::string external = "autodiff_external_nondifferentiable_function";
  const std::string expression = "autodiff_expression_not_differentiable_note";
  const std::string opaque = "autodiff_opaque_function_not_differentiable";
  const std::string coroutine = "autodiff_coroutines_not_supported";
  const std::string yield = "autodiff_cannot_differentiate_through_direct_yield";
  static const std::map<Feature, std::vector<std::string>> refusals{
      {ActiveInteger, {argument, result}},
      {Swap, {external}},
      {Defer, {argument}},
      {MixedResult, {result}},
      {Observer, {coroutine}},
      {WrappedMutation, {coroutine, "autodiff_stored_property_no_corresponding_tangent"}},
      {KeyPath, {external, coroutine, yield}},
      {ActiveEnum, {argument, result, "autodiff_enums_unsupported"}},
      {PlainMap, {external, expression}},
      {ForEach, {result}},
      {IndexAssignment, {external, coroutine}},
      {Coalesce, {expression}},
      {OptionalInit, {external}},
      {VectorSum, {external}},
      {Undeclared,
       {external, opaque, "autodiff_class_member_not_differentiable",
        "autodiff_protocol_member_not_differentiable", "autodiff_private_derivative_from_fragile",
        "autodiff_member_subset_indices_not_differentiable"}},
      {MutableCapture, {argument, expression}},
      {Throws, {expression}},
      {Modify, {coroutine}},
      {Read, {coroutine, yield}},
      {PlainClosure, {opaque}},
      {HigherOrder, {opaque, external}},
      {ForwardBranch, {"autodiff_jvp_control_flow_not_supported"}}};
  const auto found = refusals.find(limitation);
  return found != refusals.end() ? found->second : std::vector<std::string>{};
}

Features Features::all() {
  Features every;
  every.bits_.set();
  return every;
}

Features Features::limitations() {
  static const Features ofAnyRelease = limitationsOf(Supported);
  return ofAnyRelease;
}

Features Features::limitations(std::string_view version) {
  return limitationsOf(std::max(releaseOf(version), Supported));
}

Features Features::of(std::initializer_list<Feature> features) {
  Features set;
  for (const Feature each : features) set.set(each);
  return set;
}

Features Features::branching() {
  using enum Feature;
  return of({Branches, Loops, Enums, ForEach, PlainMap, Unwrap, IfLet, GuardLet, SwitchOptional,
             Chain, Coalesce, Throws, Recursion, Casts, ClassTest, Failable});
}

Features Features::withoutJvp() {
  using enum Feature;
  return of({MinMax, Fused, AliasTangent});
}

std::vector<Feature> Features::list() const {
  std::vector<Feature> present;
  for (std::size_t i = 0; i < featureCount; ++i) {
    if (bits_[i]) present.push_back(static_cast<Feature>(i));
  }
  return present;
}

std::set<std::string> Features::names() const {
  std::set<std::string> found;
  for (const Feature feature : list()) found.emplace(name(feature));
  return found;
}

Features featuresNamed(const std::set<std::string>& names) {
  Features found;
  for (const std::string& each : names) found.set(featureNamed(each).value_or(Feature::None));
  return found;
}

}  // namespace wrtcheck::program
