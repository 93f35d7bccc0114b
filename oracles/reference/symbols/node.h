#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace wrtcheck::symbols {

enum class Kind : std::uint16_t {
#define WRTCHECK_KIND(name) name,
#include "oracles/reference/symbols/kinds.def"
#undef WRTCHECK_KIND
};

inline constexpr std::size_t kindCount = static_cast<std::size_t>(Kind::EmptyList) + 1;

[[nodiscard]] std::string_view name(Kind kind);

class Node;
using Children = std::span<const Node* const>;

// A node of a demangled symbol: it has children, or a text, or an index. Trees have exactly the
// shape that `swift-demangle --tree-only` shows. Nodes never change, so subtrees can be shared.
class Node {
 public:
  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is(Kind kind) const { return kind_ == kind; }

  [[nodiscard]] bool hasText() const { return payload_ == Payload::text; }
  [[nodiscard]] bool hasIndex() const { return payload_ == Payload::index; }
  [[nodiscard]] std::string_view text() const {
    return hasText() ? std::string_view(text_, size_) : std::string_view();
  }
  [[nodiscard]] std::uint64_t index() const { return hasIndex() ? index_ : 0; }
  [[nodiscard]] Children children() const {
    return payload_ == Payload::children ? Children(children_, size_) : Children();
  }
  [[nodiscard]] std::size_t size() const { return children().size(); }

  // Throws SymbolError if there is no such child.
  [[nodiscard]] const Node& operator[](std::size_t position) const {
    if (position >= size()) refuseMissingChild();
    return *children_[position];
  }
  [[nodiscard]] const Node& back() const { return (*this)[size() - 1]; }
  // The first child of that kind, or null.
  [[nodiscard]] const Node* find(Kind kind) const;
  // What a Type node wraps; any other node itself.
  [[nodiscard]] const Node& unwrapped() const { return is(Kind::Type) ? (*this)[0] : *this; }

  // These two take in the whole subtree.
  [[nodiscard]] std::uint32_t hash() const { return hash_; }
  friend bool operator==(const Node& a, const Node& b);

 private:
  friend class Arena;
  enum class Payload : std::uint16_t { children, text, index };

  Node(Kind kind, Payload payload) : kind_(kind), payload_(payload) {}
  [[noreturn]] void refuseMissingChild() const;

  Kind kind_;
  Payload payload_ : 2;
  std::uint16_t nesting_ : 14 = 0;
  std::uint32_t size_ = 0;
  std::uint32_t hash_ = 0;
  std::uint32_t weight_ = 1;  // About the least length of the subtree in print.
  union {
    const Node* const* children_;
    const char* text_;
    std::uint64_t index_ = 0;
  };
};

// Makes nodes and owns them. Throws SymbolError for a tree that is past a limit, so every tree is
// safe to walk by recursion.
class Arena {
 public:
  // Null children are left out, which is handy for optional parts.
  const Node* make(Kind kind, Children children);
  const Node* make(Kind kind, std::initializer_list<const Node*> children = {}) {
    return make(kind, Children(children.begin(), children.size()));
  }
  // Copies the text. Identifiers are UTF-8, and operators are spelled as in source ("<+>").
  const Node* text(Kind kind, std::string_view text);
  const Node* index(Kind kind, std::uint64_t index);
  // Wraps in a Type node.
  const Node* type(const Node* node) { return make(Kind::Type, {node}); }

  // Ends the life of all nodes, and keeps some memory for the next ones.
  void clear();

 private:
  void* allocate(std::size_t bytes);
  void grow(std::size_t bytes);

  std::vector<std::unique_ptr<std::byte[]>> blocks_;
  std::size_t blockSize_ = 0;
  std::size_t used_ = 0;
};

}  // namespace wrtcheck::symbols
