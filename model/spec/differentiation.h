#pragma once

#include <vector>

#include "model/signature/verdict.h"
#include "model/spec/signature.h"
#include "model/spec/solver.h"

// What follows from a signature and a wrt set: semantic results, SIL indices and linear maps.
// A `wrt` here has one term for each of Signature::inputs().
namespace wrtcheck::spec {

// Which inputs are semantic results too.
[[nodiscard]] Terms resultInputs(const Theory& theory, const Signature& signature,
                                 const Terms& wrt);
[[nodiscard]] Term semanticResultCount(const Theory& theory, const Signature& signature,
                                       const Terms& wrt);

// `width` indices from `first` on, if `selected`.
struct IndexRun {
  Term selected;
  Term first;
  Term width;
};
[[nodiscard]] std::vector<IndexRun> parameterIndices(const Theory& theory,
                                                     const Signature& signature, const Terms& wrt);
[[nodiscard]] std::vector<IndexRun> resultIndices(const Theory& theory, const Signature& signature,
                                                  const Terms& wrt);
[[nodiscard]] Term hasIndex(const Logic& logic, const std::vector<IndexRun>& runs, Term index);

struct Port {
  ast::Slot slot;
  Term present;
  Term inout;
};
struct LinearMap {
  std::vector<Port> inputs;
  std::vector<Port> outputs;
};
[[nodiscard]] LinearMap differential(const Theory& theory, const Signature& signature,
                                     const Terms& wrt);
[[nodiscard]] LinearMap pullback(const Theory& theory, const Signature& signature,
                                 const Terms& wrt);

// The slot of the input at this position of Signature::inputs().
[[nodiscard]] ast::Slot inputSlot(std::size_t position);
[[nodiscard]] std::vector<ast::Slot> slotsOf(const Valuation& values, const Terms& inputs);

// Has Z3 evaluate all of the above.
[[nodiscard]] ast::Differentiation evaluate(const Theory& theory, const Valuation& values,
                                            const Signature& signature, const Terms& wrt);

}  // namespace wrtcheck::spec
