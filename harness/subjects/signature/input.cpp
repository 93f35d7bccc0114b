#include "harness/subjects/signature/input.h"

#include "model/syntax/printer.h"

namespace wrtcheck::harness {

Input::Input(ast::Case tree) : tree_(std::move(tree)) {}

Input::Input(ast::Case tree, std::vector<syntax::Source> written)
    : tree_(std::move(tree)), written_(std::move(written)) {}

std::vector<syntax::Source> Input::sources() const {
  if (!written_.empty()) return written_;
  std::vector<syntax::Source> printed;
  for (const ast::Module& module : tree_.modules) {
    for (const auto& file : module.files) printed.push_back({file.name, syntax::print(file)});
  }
  return printed;
}

const Fragment* Input::fragment() const {
  if (!fragment_) fragment_.emplace(written_.empty() ? fragmentOf(tree_) : std::nullopt);
  const std::optional<Fragment>& fragment = *fragment_;
  return fragment ? &*fragment : nullptr;
}

}  // namespace wrtcheck::harness
