#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/signature/rule.h"
#include "model/signature/verdict.h"

namespace wrtcheck::spec {

struct RuleInfo {
  ast::Rule rule;
  std::string_view statement;                    // One sentence that says what must hold.
  std::string_view source;                       // Where upstream defines it.
  std::string_view example;                      // Swift that breaks it, without the import.
  ast::Dialect dialect = ast::Dialect::Shipped;  // One in which the example breaks it.
};

[[nodiscard]] const RuleInfo& info(ast::Rule rule);
// The example as a whole file.
[[nodiscard]] std::string exampleSource(ast::Rule rule);

// A rule that cannot be broken: it says what a name means, or what follows an error.
struct DefinitionInfo {
  std::string_view name;
  std::string_view statement;
};
[[nodiscard]] std::vector<DefinitionInfo> allDefinitions();

// The rules that had to hold for a site to get this outcome: all that apply to it when it is legal,
// and those checked before the first error when it is not. For reports of coverage.
[[nodiscard]] std::vector<ast::Rule> rulesPassed(const ast::Site& site,
                                                 const ast::Outcome& outcome);

}  // namespace wrtcheck::spec
