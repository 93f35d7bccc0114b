#pragma once

#include "generators/program/grammar/draft.h"

// Statements that change a place. Without one, there is no statement.
namespace wrtcheck::generators::programs {

MaybeStatement drawUpdate(Draft& draft, const MaybeExpression& place);
MaybeStatement drawMutatingCall(Draft& draft, const MaybeExpression& place);
// Those that can carry a derivative, in the variables whose position in the scope passes the test.
std::vector<Expression> drawPlaces(Draft& draft, const std::function<bool(std::size_t)>& test);

}  // namespace wrtcheck::generators::programs
