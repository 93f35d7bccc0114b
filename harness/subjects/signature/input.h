#pragma once

#include <optional>
#include <vector>

#include "harness/subjects/signature/fragment.h"
#include "model/signature/case.h"
#include "model/syntax/parser.h"

namespace wrtcheck::harness {

// Something to compile: a tree, or somebody's files exactly as they are.
class Input {
 public:
  explicit Input(ast::Case tree);
  // The files must have names without a folder.
  Input(ast::Case tree, std::vector<syntax::Source> written);

  [[nodiscard]] const ast::Case& tree() const { return tree_; }
  [[nodiscard]] std::vector<syntax::Source> sources() const;
  // Null if it has to be compiled alone.
  [[nodiscard]] const Fragment* fragment() const;

 private:
  ast::Case tree_;
  std::vector<syntax::Source> written_;
  mutable std::optional<std::optional<Fragment>> fragment_;  // Made on first use.
};

}  // namespace wrtcheck::harness
