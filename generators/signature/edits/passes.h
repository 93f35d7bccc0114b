#pragma once

#include "generators/signature/edits/workshop.h"

// The passes of shrinking, boldest first. Each proposal removes something, or moves it towards one
// plainest form and never back, which is why shrinking ends.
namespace wrtcheck::generators {

void dropDeclarations(Workshop& workshop);
void simplifyCode(Workshop& workshop);
void liftMembers(Workshop& workshop);
void dropParameters(Workshop& workshop);
void dropGenerics(Workshop& workshop);
void simplifyTypes(Workshop& workshop);
void simplifyAttributes(Workshop& workshop);
void dropModifiers(Workshop& workshop);
void simplifyNominals(Workshop& workshop);

}  // namespace wrtcheck::generators
