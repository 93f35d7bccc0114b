#include "model/spec/spelling.h"
#include "model/spec/type_encoder.h"
#include "model/syntax/printer.h"

namespace wrtcheck::spec {
namespace {

using ast::Library;
using ast::Type;

Term spellView(Logic& logic, Term element) {
  return spellNamed(logic, ".DifferentiableView", {element});
}
Term spellSynthesized(Logic& logic, Term base) {
  return spellNamed(logic, ".TangentVector", {base});
}

// A protocol can choose the tangent for its conforming types.
bool constrainsTangent(const ast::Lookup& lookup, const Type& protocol) {
  return !lookup.members(protocol, ast::tangentVector).empty() ||
         !genericsOf(lookup.declaration(protocol)->decl())->where.empty();
}

}  // namespace

Term TypeEncoder::spelling(const Type& type) {
  const Step step(*this);
  Logic& logic = theory_.logic;
  if (const auto* tuple = type.as<ast::TupleType>()) {
    std::vector<Part> elements;
    for (const ast::TupleElement& element : tuple->elements) {
      elements.push_back(
          {logic.truth(true), spelling(element.type), labelMark(logic, element.label)});
    }
    return spellTuple(logic, elements);
  }
  if (const auto* function = type.as<ast::FunctionType>()) {
    std::vector<Part> parameters;
    for (const ast::ParameterType& parameter : function->parameters) {
      parameters.push_back(
          {logic.truth(true), spelling(parameter.type), parameterMark(logic, parameter)});
    }
    const Term plain = spellFunction(logic, *function, parameters, spelling(function->result));
    return function->effects.thrown
               ? spellNamed(logic, "throws", {plain, spelling(*function->effects.thrown)})
               : plain;
  }
  if (const auto* member = type.as<ast::MemberType>()) {
    if (member->name == ast::tangentVector) return tangent(member->base);
    if (const auto element = viewedElement(type)) return spellView(logic, spelling(*element));
    if (!isTypeParameter(type)) return logic.tree(unseen(type, "spelling"));
  }
  if (type.as<ast::UnknownType>() != nullptr) return logic.tree(unseen(type, "spelling"));
  Terms parts;
  for (const Type& child : children(type)) parts.push_back(spelling(child));
  // With its children erased, a type prints as a name for the way in which it is formed.
  const std::string former =
      syntax::print(mapChildren(type, [](const Type&) { return Type(ast::SelfType{}); }));
  return spellNamed(logic, std::to_string(type.node().index()) + former, parts);
}

// Source: the conformances in stdlib/public/Differentiation.
Term TypeEncoder::tangent(const Type& type) {
  const Step step(*this);
  Logic& logic = theory_.logic;
  if (const auto* tuple = type.as<ast::TupleType>()) {
    std::vector<Part> elements;
    for (const ast::TupleElement& element : tuple->elements) {
      elements.push_back({facts(element.type).hasTangent(), tangent(element.type),
                          labelMark(logic, element.label)});
    }
    return spellTuple(logic, elements);
  }
  if (const auto* member = type.as<ast::MemberType>();
      member != nullptr && member->name == ast::tangentVector)
    return spelling(type);
  if (const auto element = viewedElement(type)) return spellView(logic, tangent(*element));
  if (isTypeParameter(type)) {
    const Type pinned = reduce(tangentMember(type));
    if (pinned != tangentMember(type)) return spelling(pinned);
    for (const Type& bound : context_.bounds(type)) {
      if (lookup_.nominalKind(bound) == ast::NominalKind::Class)
        return ite(facts(bound).conforms, tangent(bound), spellSynthesized(logic, spelling(type)));
      if (bound.as<ast::UnknownType>() != nullptr)
        return logic.tree(unseen(bound, "tangent of " + syntax::print(type)));
    }
    return spellSynthesized(logic, spelling(type));
  }
  if (type.as<ast::UnknownType>() != nullptr || type.as<ast::MemberType>() != nullptr)
    return logic.tree(unseen(type, "tangent"));
  return nominalTangent(type);
}

Term TypeEncoder::nominalTangent(const Type& type) {
  Logic& logic = theory_.logic;
  if (const Type declared = reduce(tangentMember(type)); declared != tangentMember(type))
    return spelling(declared);
  const Term self = spelling(type);
  const Term synthesized = spellSynthesized(logic, self);
  if (const auto* library = type.as<ast::LibraryType>()) {
    if (type.is(Library::Array)) return spellView(logic, tangent(library->arguments.front()));
    if (type.is(Library::AnyDifferentiable)) return spelling(Library::AnyDerivative);
    return type.is(Library::Optional) ? synthesized : self;
  }
  if (const auto base = lookup_.superclass(type))
    return ite(facts(reduce(*base)).conforms, tangent(reduce(*base)), synthesized);
  for (const ast::DeclRef& body : lookup_.conformingBodies(type)) {
    for (const Type& protocol : lookup_.declaredProtocols(body)) {
      if (constrainsTangent(lookup_, protocol))
        return logic.tree("the tangent that '" + syntax::print(protocol) + "' gives '" +
                          syntax::print(type) + "'");
    }
  }
  return lookup_.nominalKind(type) == ast::NominalKind::Struct
             ? ite(synthesizesSelf(type), self, synthesized)
             : synthesized;
}

// Source: canDeriveTangentVectorAsSelf. It is asked once, of the generic type in the context that
// states the conformance.
Term TypeEncoder::synthesizesSelf(const Type& type) {
  Logic& logic = theory_.logic;
  const ast::DeclRef& nominal = *lookup_.declaration(type);
  Terms ways;
  for (const ast::DeclRef& body : lookup_.conformingBodies(type)) {
    if (inheritedOf(body.decl())->empty()) continue;
    TypeEncoder inside(theory_, lookup_, body, View::InContext);
    inside.depth_ = depth_;
    inside.steps_ = steps_;
    Terms needs{inside.refinesAny(lookup_.inherited(body), Library::Differentiable),
                inside.conformsTo(inside.reduce(lookup_.declaredType(nominal)),
                                  Library::AdditiveArithmetic)};
    for (const ast::Decl& field : *membersOf(nominal.decl())) {
      if (!isStored(field) || field.modifiers.membership != ast::Membership::Instance) continue;
      const ast::VariableDecl& variable = *field.as<ast::VariableDecl>();
      const Type stored =
          inside.resolve(variable.type.value_or(ast::UnknownType{"the type of " + field.name}));
      needs.push_back(logic.truth(!has(field.attributes, ast::PlainAttribute::NoDerivative)));
      // A struct can reach itself through an array or an optional, and neither is its own tangent.
      const bool indirect = stored.is(Library::Array) || stored.is(Library::Optional) ||
                            stored.as<ast::FunctionType>() != nullptr;
      needs.push_back(indirect ? logic.truth(false)
                               : inside.facts(stored).conforms && inside.isOwnTangent(stored));
    }
    steps_ = inside.steps_;
    ways.push_back(logic.all(needs));
  }
  return logic.any(ways);
}

}  // namespace wrtcheck::spec
