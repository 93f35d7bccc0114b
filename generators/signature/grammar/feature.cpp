#include "generators/signature/grammar/feature.h"

#include <array>
#include <cstddef>

namespace wrtcheck::generators {
namespace {

constexpr auto featureNames = std::to_array<std::string_view>({
    "methods",
    "initializers",
    "properties",
    "subscripts",
    "local-functions",
    "classes",
    "actors",
    "overrides",
    "requirements",
    "generics",
    "tuples",
    "inout",
    "ownership",
    "variadics",
    "default-values",
    "effects",
    "access-levels",
    "several-attributes",
    "misplaced-attributes",
    "signature-mistakes",
    "syntax-faults",
    "missing-import",
    "function-types",
    "linear",
    "conventions",
    "conversions",
    "overloads",
    "derivatives",
    "transposes",
});
static_assert(featureNames.size() == static_cast<std::size_t>(Feature::Transposes) + 1);

}  // namespace

std::vector<Feature> allFeatures() {
  std::vector<Feature> features;
  for (std::size_t i = 0; i < featureNames.size(); ++i) features.push_back(static_cast<Feature>(i));
  return features;
}

std::string_view name(Feature feature) {
  return featureNames.at(static_cast<std::size_t>(feature));
}

std::optional<Feature> featureNamed(std::string_view wanted) {
  for (const Feature feature : allFeatures()) {
    if (name(feature) == wanted) return feature;
  }
  return std::nullopt;
}

}  // namespace wrtcheck::generators
