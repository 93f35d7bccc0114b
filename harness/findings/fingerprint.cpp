#include "harness/findings/fingerprint.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

constexpr std::string_view beforeFeatures = " | with ";
constexpr std::string_view beforeCause = " | cause ";

// The other variants of a finding may have the features of further bugs.
bool coversThePlainest(const Finding& plainer, const Finding& other) {
  const Variant& plainest = plainestVariant(other);
  FeatureNames features = featuresIn(plainest.fingerprint);
  features.insert(plainest.features.begin(), plainest.features.end());
  const bool isReduced = std::ranges::any_of(plainer.variants, &Variant::reduced);
  return std::ranges::any_of(plainer.variants, [&](const Variant& own) {
    return (own.reduced || !isReduced) &&
           covers(own.fingerprint, signatureIn(plainest.fingerprint), features);
  });
}

// The cure of a finding is the rewrite that applies in the fewest places, which is listed first.
bool cureHeals(const Finding& finding, const Finding& other) {
  return std::ranges::any_of(finding.healedBy, [&](const Trigger& each) {
    return each.cure == finding.healedBy.front().cure &&
           std::ranges::count(other.healedBy, each) > 0;
  });
}

// A rewrite as general as naming a value heals unrelated bugs, so the constructs have to overlap.
bool shareAFeature(const Finding& left, const Finding& right) {
  const auto all = [](const Finding& finding) {
    FeatureNames features;
    for (const std::string& each : finding.fingerprints) features.merge(featuresIn(each));
    return features;
  };
  const FeatureNames one = all(left);
  const FeatureNames other = all(right);
  return one.empty() || other.empty() || std::ranges::find_first_of(one, other) != one.end();
}

}  // namespace

std::string fingerprintOf(std::string_view signature, const FeatureNames& features) {
  if (features.empty()) return std::string(signature);
  return fmt::format("{}{}{}", signature, beforeFeatures, fmt::join(features, ", "));
}

std::string withCause(std::string_view fingerprint, int nth) {
  return fmt::format("{}{}{}", fingerprint, beforeCause, nth);
}

std::string_view signatureIn(std::string_view fingerprint) {
  return swift::before(swift::before(fingerprint, beforeCause), beforeFeatures);
}

FeatureNames featuresIn(std::string_view fingerprint) {
  FeatureNames features;
  const auto list = swift::after(swift::before(fingerprint, beforeCause), beforeFeatures);
  for (const std::string_view word : swift::split(list, ',')) {
    if (!word.empty()) features.emplace(swift::trimmed(word));
  }
  return features;
}

bool covers(std::string_view fingerprint, std::string_view signature,
            const FeatureNames& features) {
  return signatureIn(fingerprint) == signature &&
         std::ranges::includes(features, featuresIn(fingerprint));
}

const Variant& plainestVariant(const Finding& finding) {
  return *std::ranges::min_element(finding.variants, {}, [](const Variant& variant) {
    return std::pair(featuresIn(variant.fingerprint).size(), variant.fingerprint);
  });
}

bool areOneBug(const Finding& left, const Finding& right) {
  return coversThePlainest(left, right) || coversThePlainest(right, left) ||
         ((cureHeals(left, right) || cureHeals(right, left)) && shareAFeature(left, right));
}

}  // namespace wrtcheck::harness
