#pragma once

#include "generators/choices/choices.h"
#include "generators/signature/grammar/policy.h"
#include "model/signature/case.h"

namespace wrtcheck::generators {

// A whole program that is valid Swift, except perhaps for the rules of differentiation.
[[nodiscard]] ast::Case drawCase(Choices& choices, const Policy& policy,
                                 const std::vector<Feature>& avoided = {});

}  // namespace wrtcheck::generators
