#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The basic blocks of a compiler's differentiation code, and which of them have run.
namespace wrtcheck::swift {

// Blocks are numbered in the order of their addresses.
using BlockNumber = std::uint32_t;
using Blocks = std::vector<BlockNumber>;  // Ascending.

[[nodiscard]] Blocks without(const Blocks& blocks, const Blocks& others);
[[nodiscard]] Blocks united(const Blocks& blocks, const Blocks& others);

enum class Area : std::uint8_t {
  TypeChecking,
  Activity,
  Transformer,
  LinearMaps,
  Vjp,
  Pullback,
  Jvp,
  Thunks,
  Serialization,
  Other,
};

[[nodiscard]] std::string_view name(Area area);
[[nodiscard]] Area areaOf(std::string_view function);
// Whether it is one of those that make a reverse-mode derivative from a body.
[[nodiscard]] bool isReverseMode(Area area);

struct CodeMap {
  struct Function {
    std::string name;  // Without its parameters, so overloads share it.
    BlockNumber first = 0;
    BlockNumber end = 0;
  };
  std::string digest{};  // Equal for compilers that have the same blocks.
  std::vector<Function> functions{};

  [[nodiscard]] BlockNumber size() const { return functions.empty() ? 0 : functions.back().end; }
  [[nodiscard]] bool hasBlocksOf(const CodeMap& other) const {
    return digest == other.digest && size() == other.size();
  }
};

struct BlockCoverage {
  std::string toolchain;  // Its label.
  CodeMap map;
  // For each block, how many seconds into the campaign it first ran.
  std::vector<std::optional<std::uint32_t>> reachedAfter{};

  BlockCoverage(std::string label, CodeMap code);
  void add(const Blocks& blocks, std::uint32_t seconds);
  [[nodiscard]] Blocks reached() const;
};

// Into the one with the same blocks, if there is one. Campaigns count as run side by side.
void addCoverage(std::vector<BlockCoverage>& all, const BlockCoverage& more);

}  // namespace wrtcheck::swift
