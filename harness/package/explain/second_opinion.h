#pragma once

#include <vector>

#include "harness/package/explain/explanation.h"
#include "harness/package/explain/source_tokens.h"

namespace wrtcheck::harness {

// Has the compiler type-check the files in which a site is undecided or illegal, and takes its
// word. A verdict that a quirk accounts for stays. So do all, if the compiler stumbles over
// something else.
void askCompiler(ModuleCompiler& compiler, const SourceModules& modules, std::size_t index,
                 const std::vector<SourceTokens>& files, const ExplainOptions& options,
                 std::vector<ExplainedSite>& sites);

}  // namespace wrtcheck::harness
