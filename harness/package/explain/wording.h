#pragma once

#include "harness/package/explain/explanation.h"
#include "model/syntax/case_printer.h"

namespace wrtcheck::harness {

[[nodiscard]] SourcePlace placeOf(const ast::Site& site);

// Those of the function at `site`, or of its `accessor`. A parameter without a name has an empty
// one.
[[nodiscard]] std::vector<std::string> parameterNames(const ast::Site& site,
                                                      std::optional<ast::AccessorKind> accessor);
[[nodiscard]] std::vector<std::string> slotNames(const std::vector<ast::Slot>& slots,
                                                 const std::vector<std::string>& parameters);

// Everything about one site but its fix-it and its quirks.
[[nodiscard]] ExplainedSite explainSite(const ast::Subject& subject, const ast::Site& site,
                                        const ast::Outcome& outcome, ast::Dialect dialect,
                                        const syntax::CasePrinter& printer);

}  // namespace wrtcheck::harness
