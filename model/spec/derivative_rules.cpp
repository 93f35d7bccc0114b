#include <tuple>

#include "model/spec/differentiation.h"
#include "model/spec/registration.h"
#include "model/spec/spelling.h"

// Source: typeCheckDerivativeAttr in lib/Sema/TypeCheckAttr.cpp.
namespace wrtcheck::spec {
namespace {

using ast::Rule;
using ast::Type;
using enum ast::Diagnostic;

Checks shapeChecks(Logic& logic, const Type& result, const ast::OriginalName& original) {
  const auto* tuple = result.as<ast::TupleType>();
  const bool pair = tuple != nullptr && tuple->elements.size() == 2;
  const Term first = logic.symbol(pair ? tuple->elements[0].label : "");
  const Term second = logic.symbol(pair ? tuple->elements[1].label : "");
  const Term accessor = logic.constant(original.accessor.value_or(ast::AccessorKind::Get));
  return {
      {{Rule::DerivShape, derivative_attr_expected_result_tuple}, logic.truth(!pair)},
      {{Rule::DerivShape, derivative_attr_invalid_result_tuple_value_label},
       first != logic.symbol("value")},
      {{Rule::DerivShape, derivative_attr_invalid_result_tuple_func_label},
       second != logic.symbol("differential") && second != logic.symbol("pullback")},
      {{Rule::DerivStorage, derivative_attr_unsupported_accessor_kind},
       !accessor.is(ast::AccessorKind::Get, ast::AccessorKind::Set)},
  };
}

Checks originalChecks(TypeEncoder& types, const ast::DeclRef& derivative,
                      const Callable& original) {
  using Owner = Declaration::Owner;
  const Logic& logic = types.theory().logic;
  const Declaration declaration = encodeDeclaration(types, original, logic.truth(false));
  const Term inClass = declaration.owner.is(Owner::Class, Owner::FinalClass);
  const Term initializer = declaration.kind.is(Declaration::Kind::Initializer);
  const ast::Access setterAccess = original.ref.decl().modifiers.setterAccess;
  const Term theirAccess = logic.constant(original.accessor == ast::AccessorKind::Set &&
                                                  setterAccess != ast::Access::Default
                                              ? setterAccess
                                              : formalAccess(original.ref));
  const std::vector<ast::Attribute>& attributes = derivative.decl().attributes;
  const Term exported = logic.truth(has(attributes, ast::PlainAttribute::UsableFromInline) ||
                                    has(attributes, ast::PlainAttribute::Inlinable) ||
                                    has(attributes, ast::PlainAttribute::AlwaysEmitIntoClient));
  const Term accessFits = theirAccess == logic.constant(formalAccess(derivative)) ||
                          (theirAccess.is(ast::Access::Public) && exported);
  return {
      {{Rule::DerivStorage, derivative_attr_original_stored_property_unsupported},
       logic.truth(isStored(original.ref.decl()))},
      {{Rule::DerivStorage, derivative_attr_class_setter_unsupported},
       inClass && logic.truth(original.accessor == ast::AccessorKind::Set)},
      {{Rule::ResultOpaque, autodiff_attr_opaque_result_type_unsupported},
       declaration.returnsOpaque},
      {{Rule::ClassInit, derivative_attr_nonfinal_class_init_unsupported},
       initializer && declaration.owner.is(Owner::Class)},
      {{Rule::ClassDynamicSelf, derivative_attr_class_member_dynamic_self_result_unsupported},
       inClass && !initializer && declaration.returnsSelf},
      {{Rule::DerivStatic, derivative_attr_static_method_mismatch_original},
       logic.truth(isStaticOrInitializer(original.ref.decl())) !=
           logic.truth(isStaticOrInitializer(derivative.decl()))},
      {{Rule::DerivAccess, derivative_attr_access_level_mismatch}, !accessFits},
  };
}

// The type that the closure must have. A differential's parameters keep their modifiers.
Term linearMapType(TypeEncoder& types, const Callable& function, const LinearMap& map,
                   bool keepsModifiers) {
  Logic& logic = types.theory().logic;
  const std::vector<Type> results = splitOnce(types.reduce(function.result));
  const auto source = [&](const ast::Slot& slot) -> ast::ParameterType {
    if (slot.kind == ast::Slot::Kind::Result) return {results[slot.position]};
    return slot.kind == ast::Slot::Kind::Self ? ast::ParameterType{function.self.value_or(Type())}
                                              : function.parameters[slot.position].type;
  };
  const auto tangentOf = [&](const Port& port) {
    return types.tangent(types.reduce(source(port.slot).type));
  };
  std::vector<Part> parameters;
  for (const Port& port : map.inputs) {
    ast::ParameterType plain;
    if (keepsModifiers) plain = source(port.slot);
    plain.type = {};
    const Term inout = parameterMark(logic, {.type = {}, .ownership = ast::Ownership::Inout});
    parameters.push_back(
        {port.present, tangentOf(port), ite(port.inout, inout, parameterMark(logic, plain))});
  }
  std::vector<Part> outputs;
  for (const Port& port : map.outputs)
    outputs.push_back({port.present, tangentOf(port), labelMark(logic, "")});
  return spellFunction(logic, {}, parameters, spellTuple(logic, outputs));
}

}  // namespace

Checks linearMapChecks(const Theory& theory, Term written, Term due) {
  return inForce(theory, {{{Rule::DerivLinearMap, derivative_attr_result_func_type_mismatch},
                           written != due}});
}

Checks duplicateDerivativeChecks(const Theory& theory, Term clashes) {
  return inForce(
      theory, {{{Rule::DerivDuplicate, derivative_attr_original_already_has_derivative}, clashes}});
}

Registration encodeDerivative(const Court& court, const ast::Site& site) {
  const Theory& theory = court.theory;
  const ast::RegistrationAttribute& attribute = *site.as<ast::RegistrationSite>()->attribute;
  TypeEncoder types(theory, court.subject.lookup, site.place, TypeEncoder::View::Derivative);
  requireConsistent(court, types.consistent());
  // The derivative, but for its result, stands for the original from here on.
  Callable function = callableOf(court.subject.lookup, site.place);
  const Type returned = types.reduce(function.result);
  if (returned.as<ast::UnknownType>() != nullptr)
    std::ignore = court.values.holds(types.facts(returned).tuple);
  Registration registration{shapeChecks(theory.logic, returned, attribute.original)};
  if (court.values.holds(anyFails(theory.logic, registration.checks))) return registration;
  const ast::TupleElement& closure = returned.as<ast::TupleType>()->elements[1];
  function.result = children(returned).front();

  WantedOriginal wanted{isMutating(types, function), {}, function.result};
  for (const Callable::Input& input : function.parameters) wanted.parameters.push_back(input.type);
  lookUpOriginal(court, types, site, wanted, registration);
  if (!registration.original) return registration;
  append(registration.checks,
         inForce(theory, originalChecks(types, site.place, *registration.original)));

  const Signature signature = encodeSignature(types, function);
  const std::vector<WrtEntry> clause = encodeClause(theory.logic, attribute.wrt);
  registration.signature = signature;
  registration.wrt = wrtSet(theory, signature, clause);
  append(registration.checks, wrtChecks(theory, signature, clause, registration.wrt));
  if (court.values.holds(anyFails(theory.logic, registration.checks))) return registration;
  if (signature.parameters.size() != function.parameters.size() ||
      function.result.as<ast::FunctionType>() != nullptr) {
    throw Unresolved("this release takes the original for a curried method");
  }
  // The modifiers are the original's own.
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    ast::ParameterType& parameter = function.parameters[i].type;
    const Type type = parameter.type;
    parameter = registration.original->parameters[i].type;
    parameter.type = type;
    if (parameter.ownership == ast::Ownership::Inout && types.reduce(type).isVoid() &&
        court.values.holds(registration.wrt[i + 1]))
      throw Unresolved("no rule says whether an 'inout Void' has a tangent");
  }
  const bool forward = closure.label == "differential";
  const LinearMap map = (forward ? differential : pullback)(theory, signature, registration.wrt);
  append(registration.checks, linearMapChecks(theory, types.spelling(closure.type),
                                              linearMapType(types, function, map, forward)));
  return registration;
}

}  // namespace wrtcheck::spec
