#include "oracles/swift/module_views.h"

#include <fmt/format.h>

namespace wrtcheck::swift {

// The second action, which builds a module from the interface, shows nothing.
std::size_t actionsFor(View view) {
  return view == View::Interface ? 1 : static_cast<std::size_t>(view) + 2;
}

syntax::Source clientOf(const std::vector<std::string>& probes) {
  std::string text = fmt::format("import {}\n", ast::defaultModuleName);
  for (const std::string& probe : probes) {
    text += fmt::format("let {0} = {1}.{0}\n", probe, ast::defaultModuleName);
  }
  return {std::string(clientFile), std::move(text)};
}

Views readViews(const Transcript& transcript) {
  Views views;
  for (const Transcript::Entry& entry : transcript.entries) {
    if (entry.step == Step::ReadInterface || !succeeded(entry.result)) continue;
    views.emplace(static_cast<View>(views.size()), readDeclarations(entry.result.out));
  }
  return views;
}

}  // namespace wrtcheck::swift
