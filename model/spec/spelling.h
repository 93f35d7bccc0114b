#pragma once

#include <string_view>
#include <vector>

#include "model/signature/type.h"
#include "model/spec/term.h"

// How types are spelled as Z3 trees. Parts come with a condition, so that Z3 decides which of them
// a tuple or a parameter list has.
namespace wrtcheck::spec {

struct Part {
  Term present;
  Term type;
  Term mark;  // A tuple element's label, or a parameter's modifiers.
};

[[nodiscard]] Term spellNamed(Logic& logic, std::string_view name, const Terms& arguments);
[[nodiscard]] Term labelMark(Logic& logic, std::string_view label);
[[nodiscard]] Term parameterMark(Logic& logic, const ast::ParameterType& parameter);
// A single part is not wrapped.
[[nodiscard]] Term spellTuple(Logic& logic, const std::vector<Part>& elements);
// `modifiers` gives everything but the parameters, the result and a thrown type.
[[nodiscard]] Term spellFunction(Logic& logic, const ast::FunctionType& modifiers,
                                 const std::vector<Part>& parameters, Term result);

}  // namespace wrtcheck::spec
