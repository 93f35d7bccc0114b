#pragma once

#include <map>

#include "harness/package/explain/explanation.h"
#include "model/syntax/case_printer.h"

namespace wrtcheck::harness {

// Such as `S.f(x:)`.
[[nodiscard]] std::string qualifiedName(const ast::DeclRef& place);
[[nodiscard]] SourcePlace placeOf(const ast::Site& site);

// Those of the function at `site`, or of its `accessor`. A parameter without a name has an empty
// one.
[[nodiscard]] std::vector<std::string> parameterNames(const ast::Site& site,
                                                      std::optional<ast::AccessorKind> accessor);
[[nodiscard]] std::vector<std::string> slotNames(const std::vector<ast::Slot>& slots,
                                                 const std::vector<std::string>& parameters);

// How the legal `@derivative`s with a pullback differentiate each original.
using Pullbacks = std::multimap<const ast::Decl*, const ast::Differentiation*>;
[[nodiscard]] Pullbacks pullbacksIn(const ast::Subject& subject, const ast::Verdict& verdict);

// Everything about one site that takes neither its tokens nor the model.
[[nodiscard]] ExplainedSite explainSite(const ast::Subject& subject, const ast::Site& site,
                                        const ast::Outcome& outcome, ast::Dialect dialect,
                                        const Pullbacks& pullbacks,
                                        const syntax::CasePrinter& printer);

}  // namespace wrtcheck::harness
