#include <fmt/format.h>

#include <utility>

#include "model/spec/space.h"

namespace wrtcheck::spec {

FunctionTypeSpace::FunctionTypeSpace(const Theory& theory, Bounds bounds, Types types)
    : Space(theory, bounds, types), type_(chooseFunctionType()) {}

FunctionType FunctionTypeSpace::chooseFunctionType() {
  const Term yes = logic_.truth(true);
  // A function type would imply a conformance for an unconstrained parameter, and change its facts.
  if (const ast::GenericParameter& last = palette_.genericParameters().back();
      last.constraints.empty()) {
    require(!anyType([&](const ast::Type& type) { return mentions(type, last); }));
  }
  const Term kind = choose("kind", static_cast<int>(ast::Differentiability::Unknown) + 1, yes);
  // So would `_linear`, for any generic parameter.
  require(implies(kind.is(ast::Differentiability::Linear), !anyType([&](const ast::Type& type) {
                    return mentions(type, palette_.genericParameters().front());
                  })));
  Terms ownTangents;
  for (const ResultChoice& result : results_)
    ownTangents.push_back(implies(result.present, result.type.ownTangent));
  FunctionType type{yes,         kind, flag("repeated", kind == 0), yes, flag("autoclosure", yes),
                    signature(), {},   logic_.all(ownTangents)};
  Term afterVariadic = logic_.truth(false);
  for (const ParameterChoice& parameter : parameters_) {
    const std::string name = fmt::format("parameter{}", type.modifiers.size());
    const Term noDerivative = flag(name + ".noDerivative", parameter.present);
    type.modifiers.push_back({noDerivative,
                              flag(name + ".ownershipLast", noDerivative && parameter.inout),
                              parameter.type.ownTangent});
    require(!(afterVariadic && parameter.present));
    afterVariadic = parameter.variadic;
  }
  return type;
}

ast::Case FunctionTypeSpace::program(const Valuation& values) const {
  ast::FunctionType function{parameterTypes(values), resultType(values),
                             static_cast<ast::Differentiability>(values.value(type_.kind))};
  if (values.holds(type_.repeated))
    function.repeatedDifferentiability = ast::Differentiability::Reverse;
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    function.parameters[i].noDerivative = values.holds(type_.modifiers[i].noDerivative);
    function.parameters[i].ownershipLast = values.holds(type_.modifiers[i].ownershipLast);
  }
  const ast::Parameter parameter{
      "g", "g", {.type = std::move(function), .autoclosure = values.holds(type_.autoclosure)}};
  return palette_.program({"f", ast::FunctionDecl{{generics(values), {parameter}}, ast::Body{}}},
                          Palette::Host::Module, true);
}

}  // namespace wrtcheck::spec
