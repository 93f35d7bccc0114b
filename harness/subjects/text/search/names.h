#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "harness/subjects/text/search/outline.h"

namespace wrtcheck::reduction {

// The declarations of one name in one scope, and what refers to them, as places in the draft.
struct Binding {
  std::vector<std::size_t> declarations{};
  std::vector<std::size_t> uses{};  // Not those after a dot, which it takes types to resolve.
};

// Which declaration each name in a draft means, by lexical scope alone.
class Names {
 public:
  explicit Names(const Outline& outline);  // Points into it.

  [[nodiscard]] const std::vector<Binding>& bindings() const { return bindings_; }
  // Of a declaration or a use. Null for a name from elsewhere.
  [[nodiscard]] const Binding* bindingAt(std::size_t at) const;
  [[nodiscard]] bool isDeclaration(std::size_t at) const { return declares_[at]; }
  // All the places with the same word as this one, whatever it means there.
  [[nodiscard]] const std::vector<std::size_t>& namesakes(std::size_t at) const;

  // Whether the edit takes away every declaration of a name that it leaves in use.
  [[nodiscard]] bool leavesUndeclared(const Edit& edit) const;

 private:
  const Outline& outline_;
  std::vector<Binding> bindings_;
  std::vector<std::optional<std::size_t>> bindingAt_;
  std::vector<bool> declares_;
  std::unordered_map<std::string_view, std::vector<std::size_t>> places_;
};

}  // namespace wrtcheck::reduction
