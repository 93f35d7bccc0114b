#pragma once

#include "generators/program/grammar/draft.h"

// Branches, loops and exits. `depth` is how deeply they may be nested, and at least 1.
namespace wrtcheck::generators::programs {

Statement drawReturn(Draft& draft);
// The subject is a condition, or an optional to unwrap.
Statement drawIf(Draft& draft, const Expression& subject, unsigned depth);
Statement drawGuard(Draft& draft, const Expression& subject);
// On an integer, an optional or an enum.
Statement drawSwitch(Draft& draft, const Expression& subject, unsigned depth);
// Gets at the payload of an optional or an enum.
MaybeStatement drawUnwrapping(Draft& draft, const Expression& subject, unsigned depth);
Statement drawConditionalExit(Draft& draft);
MaybeStatement drawAssertion(Draft& draft);
MaybeStatement drawLoop(Draft& draft, LoopForm form, unsigned depth);
Statement drawCatch(Draft& draft, unsigned depth);

}  // namespace wrtcheck::generators::programs
