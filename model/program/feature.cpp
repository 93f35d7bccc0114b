#include "model/program/feature.h"

#include <array>

namespace wrtcheck::program {
namespace {

enum class Support : std::uint8_t { Supported, Limitation };

struct FeatureInfo {
  std::string_view name;
  Feature parent;
  Support support;
};

constexpr std::array<FeatureInfo, featureCount> featureTable{{
#define FEATURE(enumerator, name, needs, support) {name, Feature::needs, Support::support},
#include "model/program/features.def"
#undef FEATURE
}};

const FeatureInfo& infoOf(Feature feature) {
  return featureTable.at(static_cast<std::size_t>(feature));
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

Features Features::all() {
  Features every;
  every.bits_.set();
  return every;
}

Features Features::limitations() {
  Features found;
  for (std::size_t i = 0; i < featureCount; ++i) {
    found.bits_[i] = featureTable.at(i).support == Support::Limitation;
  }
  return found;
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
