#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "harness/package/gradcheck/source/declarations.h"

namespace wrtcheck::gradcheck {

// How a driver gets a derivative.
enum class Route : std::uint8_t {
  Compiler,      // It asks the compiler for the pullback of a call.
  Pullback,      // It calls the hand-written rule as a plain function.
  Differential,  // The same, for a rule of forward mode.
};

// One call of a declaration, with concrete types, and the inputs that it is differentiated for.
struct Probe {
  struct Input {
    std::string name;
    Type type;
    bool isInout = false;
  };
  struct Argument {
    std::string label;
    std::optional<std::size_t> input;
    // Stands for an argument that is not made from numbers; `input` follows it, inside its braces.
    std::string code{};
  };
  struct Result {
    std::string name;
    Type type;
    std::optional<std::size_t> input{};    // If it is `inout`.
    std::optional<std::size_t> element{};  // If the function returns a tuple.
  };

  std::size_t declaration = 0;
  Function call{};
  Accessor accessor = Accessor::Get;
  std::optional<std::size_t> rule{};
  std::vector<Route> routes{};
  std::optional<std::size_t> replaces{};  // It is used only if that probe does not compile.

  std::size_t file = 0;  // It goes at the end of this one.
  std::string condition{};
  bool isMainActor = false;
  bool usesWitness = false;  // It calls a protocol's requirement from generic code.
  std::string instance{};    // Such as `T = Float`.

  std::optional<Type> host{};
  bool hasSelf = false;  // It is the first input.
  std::vector<Input> inputs{};
  std::vector<Argument> arguments{};
  Type returned{};
  std::vector<std::size_t> wrt{};  // Inputs.
  std::vector<Result> results{};   // In the order in which a pullback takes them.
};

struct Plan {
  std::vector<Declaration> declarations;
  std::vector<Probe> probes{};
  std::vector<std::string> obstacles{};  // For each declaration, why a claim has no probe.
};

[[nodiscard]] Plan planProbes(const Outline& outline, const TypeTable& types,
                              std::vector<Declaration> declarations);

}  // namespace wrtcheck::gradcheck
