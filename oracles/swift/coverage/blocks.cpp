#include "oracles/swift/coverage/blocks.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "oracles/swift/text.h"

namespace wrtcheck::swift {

Blocks without(const Blocks& blocks, const Blocks& others) {
  Blocks rest;
  std::ranges::set_difference(blocks, others, std::back_inserter(rest));
  return rest;
}

Blocks united(const Blocks& blocks, const Blocks& others) {
  Blocks all;
  std::ranges::set_union(blocks, others, std::back_inserter(all));
  return all;
}

std::string_view name(Area area) {
  constexpr auto names =
      std::to_array<std::string_view>({"type checking", "activity analysis", "differentiation pass",
                                       "linear maps", "VJP generation", "pullback generation",
                                       "JVP generation", "thunks", "serialization", "other"});
  static_assert(names.size() == static_cast<std::size_t>(Area::Other) + 1);
  return names.at(static_cast<std::size_t>(area));
}

Area areaOf(std::string_view function) {
  // The first that is in the name decides.
  constexpr auto words = std::to_array<std::pair<std::string_view, Area>>({
      {"PullbackCloner", Area::Pullback},
      {"JVPCloner", Area::Jvp},
      {"VJPCloner", Area::Vjp},
      {"ActivityInfo", Area::Activity},
      {"DifferentiationTransformer", Area::Transformer},
      {"LinearMapInfo", Area::LinearMaps},
      {"Thunk", Area::Thunks},
      {"erializ", Area::Serialization},
      {"ModuleFile", Area::Serialization},
      {"heck", Area::TypeChecking},
      {"Request", Area::TypeChecking},
      {"derive", Area::TypeChecking},
      {"Attr", Area::TypeChecking},
      {"Parser", Area::TypeChecking},
      {"findAutoDiffOriginal", Area::TypeChecking},
  });
  for (const auto& [word, area] : words) {
    if (mentions(function, word)) return area;
  }
  return Area::Other;
}

bool isReverseMode(Area area) { return area >= Area::Activity && area <= Area::Pullback; }

BlockCoverage::BlockCoverage(std::string label, CodeMap code)
    : toolchain(std::move(label)), map(std::move(code)), reachedAfter(map.size()) {}

void BlockCoverage::add(const Blocks& blocks, std::uint32_t seconds) {
  for (const BlockNumber block : blocks) {
    std::optional<std::uint32_t>& time = reachedAfter.at(block);
    time = std::min(time.value_or(seconds), seconds);
  }
}

Blocks BlockCoverage::reached() const {
  Blocks blocks;
  for (BlockNumber i = 0; i < reachedAfter.size(); ++i) {
    if (reachedAfter[i]) blocks.push_back(i);
  }
  return blocks;
}

void addCoverage(std::vector<BlockCoverage>& all, const BlockCoverage& more) {
  const auto own = std::ranges::find_if(
      all, [&](const BlockCoverage& each) { return each.map.hasBlocksOf(more.map); });
  if (own == all.end()) return all.push_back(more);
  for (BlockNumber i = 0; i < more.reachedAfter.size(); ++i) {
    if (const std::optional<std::uint32_t> time = more.reachedAfter[i]) own->add({i}, *time);
  }
}

}  // namespace wrtcheck::swift
