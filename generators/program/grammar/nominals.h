#pragma once

#include "generators/program/grammar/draft.h"

// Structs, classes, enums and protocols.
namespace wrtcheck::generators::programs {

// An instance of one that the program has already, or of a new one. In a field it may be a scalar.
Type drawNominalType(Draft& draft, Nominal::Kind kind, unsigned depth);
Type drawExistentialType(Draft& draft);

[[nodiscard]] bool canConform(const Program& program, const Type& host);
// One that `host` conforms to. It gets its requirements when they are called.
NominalId addProtocol(Draft& draft, const Type& host, Nominal::Kind kind,
                      const Type& associated = {});

}  // namespace wrtcheck::generators::programs
