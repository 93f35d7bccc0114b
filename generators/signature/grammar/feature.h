#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace wrtcheck::generators {

// A part of the language that a Policy can switch off.
enum class Feature : std::uint8_t {
  Methods,
  Initializers,
  Properties,
  Subscripts,
  LocalFunctions,
  Classes,
  Actors,
  Overrides,
  Requirements,
  Generics,
  Tuples,
  Inout,
  Ownership,
  Variadics,
  DefaultValues,
  Effects,
  AccessLevels,
  SeveralAttributes,
  MisplacedAttributes,
  SignatureMistakes,  // Results and `wrt:` lists that are wrong on purpose.
  SyntaxFaults,
  MissingImport,
  FunctionTypes,
  Linear,
  Conventions,
  Conversions,
  Overloads,
  Derivatives,
  Transposes,
};

[[nodiscard]] std::vector<Feature> allFeatures();
// Such as "function-types".
[[nodiscard]] std::string_view name(Feature feature);
[[nodiscard]] std::optional<Feature> featureNamed(std::string_view name);

}  // namespace wrtcheck::generators
