#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

namespace wrtcheck::spec {

// A way in which some release departs from the intended rules.
enum class Quirk : std::uint8_t {
  ConditionalHole,
  GenericHole,
  CurriedResult,
  UnexplodedTupleIndices,
  NestedResultIndices,
  KindRequired,
  StorageWhere,
  ThrowsIgnored,
  DerivativeGenericHole,
};

using Quirks = std::set<Quirk>;

struct QuirkInfo {
  Quirk quirk;
  std::string_view name;  // Also the id of its entry in corpus/findings.
  std::string_view title;
  std::string_view reproducer;  // Swift on which this quirk alone changes the verdict.
  std::vector<std::string_view> versions;
};

[[nodiscard]] const std::vector<QuirkInfo>& allQuirks();
[[nodiscard]] const QuirkInfo& info(Quirk quirk);

// The releases whose quirks are on record, oldest first.
[[nodiscard]] std::vector<std::string_view> listedVersions();
// None for an unlisted version: its quirks have to be probed with their reproducers.
[[nodiscard]] std::optional<Quirks> quirksOf(std::string_view version);

}  // namespace wrtcheck::spec
