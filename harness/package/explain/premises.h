#pragma once

#include <vector>

#include "harness/package/explain/explanation.h"
#include "harness/package/explain/source_tokens.h"

// What the model takes for granted, because no generated case gets it wrong. People do.
namespace wrtcheck::harness {

// The module under explanation, which is the last of its case.
struct ParsedModule {
  const ast::Subject& subject;
  const std::vector<SourceTokens>& files;

  [[nodiscard]] const ast::Module& tree() const { return subject.lookup.program().modules.back(); }
  [[nodiscard]] const SourceTokens& tokensOf(const ast::SourceFile& file) const {
    return files.at(&file - tree().files.data());
  }
  // Those at any depth, outer ones first.
  [[nodiscard]] std::vector<ast::DeclRef> declarations() const;
};

// `sites` has one entry for each site of the subject. This takes back the verdicts that rest on a
// false premise, and appends an entry for each premise that is false or in doubt.
void checkPremises(const ParsedModule& module, const ExplainOptions& options,
                   std::vector<ExplainedSite>& sites);

// An entry for each value that is passed, assigned or returned as a differentiable function, unless
// it plainly is one or can become one.
[[nodiscard]] std::vector<ExplainedSite> doubtfulValues(const ParsedModule& module);

}  // namespace wrtcheck::harness
