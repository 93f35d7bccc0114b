#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "oracles/reference/derivative_stub.h"

namespace wrtcheck::reference {

// A mistake in the type of a derivative that a person, or a compiler, could well make.
enum class Mistake : std::uint8_t {
  InputsRotated,
  OutputsRotated,
  InputDropped,
  OutputDropped,
  OutputRepeated,
  InoutLost,
  InoutReturned,  // Taken by value and given back, instead of changed in place.
  NonWrtInoutAdded,
  NonWrtAdded,
  OutputsLabelled,
  Throwing,
};

[[nodiscard]] std::vector<Mistake> allMistakes();
// Such as "an inout made plain".
[[nodiscard]] std::string_view describe(Mistake mistake);

// derivativeStub() with a mistake in its type, under a name of its own. There is none if the
// mistake does not apply or makes no difference.
[[nodiscard]] Stub nearMiss(const ast::Subject& subject, const ast::Site& site,
                            const ast::Differentiation& differentiation, StubKind kind,
                            Mistake mistake);

}  // namespace wrtcheck::reference
