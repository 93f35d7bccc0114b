#pragma once

#include "generators/signature/edits/shrinker.h"

// The passes of shrinking, boldest first. Each proposal removes something, or moves it towards one
// plainest form and never back, which is why shrinking ends.
namespace wrtcheck::generators {

void dropDeclarations(CaseShrinker& shrinker);
void simplifyCode(CaseShrinker& shrinker);
void liftMembers(CaseShrinker& shrinker);
void dropParameters(CaseShrinker& shrinker);
void dropGenerics(CaseShrinker& shrinker);
void simplifyTypes(CaseShrinker& shrinker);
void simplifyAttributes(CaseShrinker& shrinker);
void dropModifiers(CaseShrinker& shrinker);
void simplifyNominals(CaseShrinker& shrinker);

}  // namespace wrtcheck::generators
