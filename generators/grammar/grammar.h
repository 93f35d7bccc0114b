#pragma once

#include "generators/grammar/choices.h"
#include "generators/grammar/policy.h"
#include "model/ast/case.h"

namespace wrtcheck::generators {

// A whole program that is valid Swift, except perhaps for the rules of differentiation.
[[nodiscard]] ast::Case drawCase(Choices& choices, const Policy& policy);

}  // namespace wrtcheck::generators
