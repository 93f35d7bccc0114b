#include <utility>

#include "model/spec/definitions.h"
#include "model/spec/function_type_rules.h"
#include "model/spec/spelling.h"

// Source: ConstraintSystem::matchFunctionTypes, and
// maybeDiagnoseUnsupportedDifferentiableConversion in lib/Sema/CSApply.cpp.
namespace wrtcheck::spec {
namespace {

using ast::Rule;
using ast::Type;
using enum ast::Diagnostic;
using Source = ast::ConversionSite::Source;
using Use = ast::ConversionSite::Use;

// One side of a conversion between function types.
struct Side {
  Term differentiable;
  Term linear;
  Terms noDerivative;
  Term async;
  Term throws;
  Term convention;
};

struct Conversion {
  Term source;
  Term use;
  Side from;
  Side to;
};

Side encodeSide(const Logic& logic, const ast::FunctionType& type) {
  Side side{logic.truth(type.differentiability.has_value()),
            logic.truth(type.differentiability == ast::Differentiability::Linear),
            {},
            logic.truth(type.effects.async),
            logic.truth(type.effects.throwing != ast::Throwing::No),
            logic.constant(type.convention)};
  for (const ast::ParameterType& parameter : type.parameters)
    side.noDerivative.push_back(logic.truth(parameter.noDerivative));
  return side;
}

Checks conversionChecks(const Logic& logic, const Conversion& conversion) {
  const Side& from = conversion.from;
  const Side& to = conversion.to;
  Terms regained;
  for (std::size_t i = 0; i < from.noDerivative.size(); ++i)
    regained.push_back(from.noDerivative[i] && !to.noDerivative[i]);
  const Term both = from.differentiable && to.differentiable;
  const Term mismatch = both && logic.any(regained);
  const Term formable = conversion.source.is(Source::Closure, Source::FunctionReference);
  return {
      {{Rule::ConvNoDerivative, cannot_convert_to_return_type},
       mismatch && conversion.use.is(Use::Return)},
      {{Rule::ConvNoDerivative, cannot_convert_initializer_value},
       mismatch && conversion.use.is(Use::Initializer)},
      {{Rule::ConvNoDerivative, cannot_convert_default_arg_value},
       mismatch && conversion.use.is(Use::DefaultArgument)},
      {{Rule::ConvForm, invalid_c_function_pointer_conversion_expr},
       to.convention.is(ast::Convention::C) && !from.convention.is(ast::Convention::C) &&
           !conversion.source.is(Source::KeyPath)},
      {{Rule::ConvForm, invalid_differentiable_function_conversion_expr},
       to.differentiable && !from.differentiable && !formable},
      {{Rule::ConvKind, invalid_differentiable_function_conversion_expr},
       both && from.linear != to.linear},
  };
}

// Whether the two would convert if neither were differentiable, as far as plain cases go.
Term plainlyConvertible(TypeEncoder& types, const ast::FunctionType& from,
                        const ast::FunctionType& to) {
  Logic& logic = types.theory().logic;
  const auto widens = [&](const Type& narrow, const Type& wide) {
    const Term same = types.spelling(narrow) == types.spelling(wide);
    return wide.is(ast::Library::Optional)
               ? same || types.spelling(narrow) == types.spelling(children(wide).front())
               : same;
  };
  if (from.parameters.size() != to.parameters.size()) return logic.truth(false);
  Terms needs{
      widens(from.result, to.result),
      logic.truth((!from.effects.async || to.effects.async) &&
                  (from.effects.throwing == ast::Throwing::No ||
                   (to.effects.throwing != ast::Throwing::No &&
                    (!to.effects.thrown || to.effects.thrown == from.effects.thrown))) &&
                  (from.isolation == ast::Isolation::None || from.isolation == to.isolation) &&
                  (from.sendingResult || !to.sendingResult))};
  for (std::size_t i = 0; i < from.parameters.size(); ++i) {
    const ast::ParameterType& taken = from.parameters[i];
    const ast::ParameterType& given = to.parameters[i];
    const bool inout = taken.ownership == ast::Ownership::Inout;
    needs.push_back(
        logic.truth(inout == (given.ownership == ast::Ownership::Inout) &&
                    taken.variadic == given.variadic && taken.autoclosure == given.autoclosure &&
                    taken.isolated == given.isolated && (given.sending || !taken.sending)));
    needs.push_back(inout || taken.variadic
                        ? types.spelling(given.type) == types.spelling(taken.type)
                        : widens(given.type, taken.type));
  }
  return logic.all(needs);
}

// A parameter without `@escaping` is refused before the two types are compared.
Checks escapeChecks(const Logic& logic, Term escapes, const Type& to) {
  return {{{Rule::ConvOther, converting_noattrfunc_to_type},
           escapes && logic.truth(to.is(ast::Library::Any))},
          {{Rule::ConvOther, general_noattrfunc_to_attr}, escapes}};
}

bool isErroneous(const Court& court, TypeEncoder& types, const ast::DeclRef& place,
                 const Type& type) {
  return contains(type, [&](const Type& part) {
    if (part.as<ast::FunctionType>() == nullptr) return false;
    return court.values.holds(isInvalid(court.theory, encodeFunctionType(types, place, {part})));
  });
}

}  // namespace

ast::Outcome judge(const Court& court, const ast::Site& site, const ast::ConversionSite& node) {
  const Logic& logic = court.theory.logic;
  TypeEncoder types(court.theory, court.subject.lookup, site.place, TypeEncoder::View::InContext);
  Type to = types.reduce(node.to);
  const Type from = types.reduce(node.from.value_or(Type()));
  if (isErroneous(court, types, site.place, to) || isErroneous(court, types, site.place, from))
    return ast::Illegal{{{Rule::SignatureInvalid}}};
  if (node.source == Source::Unknown || !court.values.holds(isPlainReference(logic, node)))
    throw Unresolved("the type of the value would have to be inferred");
  const bool same = node.from && court.values.holds(types.spelling(from) == types.spelling(to));
  while (to.is(ast::Library::Optional) && !from.is(ast::Library::Optional))
    to = children(to).front();
  if (auto violations = firstViolation(
          logic, court.values,
          inForce(court.theory, escapeChecks(logic, isNonEscaping(logic, node), to)));
      !violations.empty()) {
    return ast::Illegal{std::move(violations)};
  }
  if (same || to.is(ast::Library::Any)) return ast::Legal{};
  const auto* target = to.as<ast::FunctionType>();
  ast::FunctionType literal;
  if (target != nullptr) literal.parameters.resize(target->parameters.size());
  const auto* source = node.from ? from.as<ast::FunctionType>() : &literal;
  if (target == nullptr || source == nullptr ||
      (node.from && !court.values.holds(plainlyConvertible(types, *source, *target)))) {
    throw Unresolved("the two types differ in more than their differentiability");
  }
  const Conversion conversion{logic.constant(node.source), logic.constant(node.use),
                              encodeSide(logic, *source), encodeSide(logic, *target)};
  std::vector<ast::Violation> violations = firstViolation(
      logic, court.values, inForce(court.theory, conversionChecks(logic, conversion)));
  if (violations.empty()) return ast::Legal{};
  return ast::Illegal{std::move(violations)};
}

}  // namespace wrtcheck::spec
