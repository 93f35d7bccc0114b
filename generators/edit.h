#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

// An edit is a small, named change at one place in a tree. A shrink makes a case smaller, and may
// change its meaning. A rewrite keeps the meaning and the construct under test, so only a rewrite
// can cure a bug.
namespace wrtcheck::generators {

// Stays the same for a change to one part of a tree, whatever happens to the other parts.
using EditKey = std::uint64_t;

template <class Tree>
struct Shrink {
  std::string_view name;
  EditKey key = 0;
  Tree result;
};

// Words that say what is at a place and around it, such as `ternary` or `parent:call`. They are
// stored in the known list, so a word keeps its meaning once it is released.
using Facts = std::set<std::string, std::less<>>;

// A node of a tree, known by its position in the tree's list of places.
struct Place {
  Facts facts;
  Facts core;  // The two or three of them that say what the construct is.
};

template <class Tree>
struct Rewrite {
  std::string_view name;
  std::string_view description;  // As advice to a user, such as "Bind the operand to a let first".
  // None if it does not apply there.
  std::function<std::optional<Tree>(const Tree&, std::size_t place)> apply;
};

}  // namespace wrtcheck::generators
