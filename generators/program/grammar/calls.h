#pragma once

#include "generators/program/grammar/draft.h"

// Calls, from the side of the caller. Most declare a new function.
namespace wrtcheck::generators::programs {

struct CallRequest {
  Type result{};
  MaybeExpression first{};           // An argument that it has to take.
  Passing passing = Passing::Value;  // Of that.
  bool isStatement = false;          // It may change a variable that is declared for it.
};

// Of a new function.
MaybeExpression drawCall(Draft& draft, const CallRequest& request);
// With other arguments constant, the same function needs another derivative, or a thunk.
MaybeExpression drawRepeatedCall(Draft& draft, const Type& result);
MaybeExpression drawSuperCall(Draft& draft, const Type& result);
// Of a function value.
Expression drawApply(Draft& draft, const Expression& callee);
// A new property or subscript of something that can change.
MaybeExpression drawAccessorPlace(Draft& draft);

}  // namespace wrtcheck::generators::programs
