#pragma once

#include "model/signature/case.h"

namespace wrtcheck::syntax {

// Replaces each type name that the parser left as a DeclaredType with what it names.
void resolveNames(ast::Module& module);

}  // namespace wrtcheck::syntax
