#pragma once

#include <vector>

#include "harness/subjects/text/search/names.h"

namespace wrtcheck::reduction {

// Which units of one block need which others in order to compile. It errs towards needing. Units
// are known by their positions in the block.
class Dependencies {
 public:
  using Selection = std::vector<bool>;

  Dependencies(const Outline& outline, const Names& names, const Block& block);

  // Imports, initializers, the last statement, and whatever is used from outside the block.
  [[nodiscard]] Selection required() const;
  // Selects a unit with all that it needs.
  void select(std::size_t position, Selection& selection) const;
  // Of the unit with that piece; the number of units if it is outside the block.
  [[nodiscard]] std::size_t positionOf(std::size_t at) const;
  // Removes the units that are not selected.
  [[nodiscard]] Edit keepOnly(const Selection& selection) const;

 private:
  void addMembers(const Outline& outline, const Names& names);
  void addCompanions(const Outline& outline, const Names& names, const Unit& unit);
  // A node through which many users need many declarations.
  void link(const std::vector<std::size_t>& users, const std::vector<std::size_t>& declarations);

  std::vector<Span> spans_;
  // The nodes are the units, then all that is outside the block, then those that `link` adds.
  std::vector<std::vector<std::size_t>> needs_;
};

}  // namespace wrtcheck::reduction
