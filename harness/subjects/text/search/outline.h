#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "harness/subjects/text/search/brackets.h"

namespace wrtcheck::reduction {

// A declaration, a statement, a clause of a `switch`, or an `#if` up to its `#endif`.
struct Unit {
  Span span;                          // With its `;`.
  std::size_t keyword;                // Its first piece after attributes and modifiers.
  std::size_t block;                  // The one that it is in.
  std::size_t code;                   // Where expressions start. Before that are names and types.
  std::size_t body;                   // Its first `{` outside other brackets, or else its end.
  std::vector<std::size_t> blocks{};  // Those directly in it.
};

struct Block {
  enum class Kind : std::uint8_t { File, Members, Code };

  Kind kind;
  Span span;                           // Without its braces.
  Span signature{};                    // Of a closure: from its `{` up to its `in`.
  std::optional<std::size_t> owner{};  // A unit.
  std::vector<std::size_t> units{};
};

// The declarations and statements of a draft, as far as brackets and line breaks show them. Any
// draft has one. Units and blocks come in the order in which they start.
class Outline : public Brackets {
 public:
  explicit Outline(const Draft& draft);

  [[nodiscard]] const std::vector<Unit>& units() const { return units_; }
  [[nodiscard]] const std::vector<Block>& blocks() const { return blocks_; }
  // The innermost one. Every piece but the End is in one.
  [[nodiscard]] const Unit& unitAt(std::size_t at) const { return units_[unitAt_[at]]; }
  [[nodiscard]] bool isCode(std::size_t at) const { return at >= unitAt(at).code; }

  [[nodiscard]] bool isType(const Unit& unit) const;  // Or an extension.
  // The `(` of a function, initializer or subscript.
  [[nodiscard]] std::optional<std::size_t> parametersOf(const Unit& unit) const;
  // Empty if it has none.
  [[nodiscard]] Span resultOf(const Unit& unit) const;
  // The place after the attribute or modifier that starts here; `at` itself if none does.
  [[nodiscard]] std::size_t afterModifier(std::size_t at) const;

 private:
  void readBlock(Block block);
  void readInside(std::size_t unit);
  [[nodiscard]] std::size_t keywordFrom(std::size_t at, std::size_t limit) const;
  [[nodiscard]] std::size_t endOfStatement(std::size_t keyword, std::size_t limit) const;
  [[nodiscard]] std::size_t endOfClause(std::size_t keyword, std::size_t limit) const;
  [[nodiscard]] bool startsStatement(std::size_t at) const;
  [[nodiscard]] bool isClause(std::size_t keyword, const Block& block) const;
  [[nodiscard]] Span closureSignature(Span inside) const;

  std::vector<Unit> units_;
  std::vector<Block> blocks_;
  std::vector<std::size_t> unitAt_;
};

}  // namespace wrtcheck::reduction
