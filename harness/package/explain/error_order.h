#pragma once

#include <vector>

#include "harness/package/explain/explanation.h"

namespace wrtcheck::harness {

[[nodiscard]] bool isInBody(const ast::Site& site);

// Every error of `verdict`, in the order of the compiler's passes.
[[nodiscard]] std::vector<ExplainedError> errorsInOrder(const ast::Subject& subject,
                                                        const ast::Verdict& verdict);

}  // namespace wrtcheck::harness
