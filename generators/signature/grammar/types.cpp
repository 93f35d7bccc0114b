#include "generators/signature/grammar/types.h"

#include <utility>

#include "generators/signature/grammar/build.h"

namespace wrtcheck::generators {

using namespace ast;

Recipe drawRecipe(Context& context, Nominal nominal) {
  return {nominal, context.pick(context.policy.types.fields,
                                [&](Field field) { return canStore(nominal, field); })};
}

Types Types::inner() const {
  Types types = *this;
  ++types.depth_;
  return types;
}

Type Types::of(Standing standing) {
  if (standing == Standing::Conforming) return conforming();
  return standing == Standing::Plain ? plain() : tuple();
}

Type Types::conforming(Certainty wanted) {
  using Form = ConformingForm;
  const Form form = context_.pick(policy().conforming, [&](Form each) {
    if (each == Form::Nominal || each == Form::Alias) return !scope_.exported;
    return mayNest() || (each != Form::Array && each != Form::Optional && each != Form::Tangent);
  });
  switch (form) {
    case Form::Scalar:
      break;
    case Form::Vector:
      return vector(scalar());
    case Form::Erased:
      return context_.pick(policy().erased);
    case Form::Nominal:
      return nominal(wanted);
    case Form::Alias:
      if (mayNest() && context_.chance(policy().genericAlias)) {
        return context_.support.alias(Alias::List, {inner().conforming(wanted)});
      }
      return context_.support.alias(Alias::Scalar);
    case Form::Array:
      return sugared(Library::Array, inner().conforming(wanted));
    case Form::Optional:
      return sugared(Library::Optional, inner().conforming(wanted));
    case Form::Variable:
      return drawVariable(context_, scope_, wanted).value_or(Library::Float);
    case Form::Tangent:
      return context_.support.tangentOf(inner().conforming(Certainty::Proven));
  }
  return scalar();
}

Type Types::linear() {
  using Form = LinearForm;
  const auto fits = [&](Form each) { return each != Form::Additive || !scope_.exported; };
  switch (context_.pick(policy().linear, fits)) {
    case Form::Scalar:
      break;
    case Form::Vector:
      return vector(scalar());
    case Form::Additive:
      return context_.support.nominal({Nominal::AdditiveStruct});
    case Form::Tangent:
      return context_.support.tangentOf(inner().conforming(Certainty::Proven));
    case Form::Variable:
      return drawVariable(context_, scope_, Certainty::OwnTangent).value_or(Library::Float);
  }
  return scalar();
}

Type Types::plain() {
  using Form = PlainForm;
  const Form form = context_.pick(policy().plain, [&](Form each) {
    const bool declared = each == Form::Nominal || each == Form::Alias || each == Form::Conditional;
    const bool leaf = each <= Form::Alias || each == Form::Variable || each == Form::Existential;
    return !(declared && scope_.exported) && (leaf || mayNest());
  });
  switch (form) {
    case Form::Scalar:
      break;
    case Form::IntegerVector:
      return vector(Library::Int32);
    case Form::Nominal:
      return context_.support.nominal({context_.pick(policy().plainNominals)});
    case Form::Alias:
      return context_.support.alias(Alias::Count);
    case Form::Array:
      return sugared(Library::Array, inner().plain());
    case Form::Optional:
      return sugared(Library::Optional, inner().plain());
    case Form::Conditional:
      return context_.support.nominal({Nominal::Conditional}, {inner().plain()});
    case Form::Collection:
      return collection();
    case Form::Variable:
      return drawVariable(context_, scope_, Certainty::None).value_or(Library::Int);
    case Form::Existential:
      return existential();
    case Form::Metatype:
      return Metatype{inner().conforming()};
    case Form::Function:
      return function();
    case Form::DifferentiableFunction:
      return differentiableFunction();
    case Form::Tuple:
      return tuple();
  }
  return context_.pick(policy().plainScalars);
}

Type Types::tuple() {
  Types elements = inner();
  const unsigned size = context_.pick(policy().tupleSizes);
  const bool labels = size > 0 && context_.chance(policy().tupleLabels);
  TupleType tuple;
  for (unsigned i = 0; i < size; ++i) {
    const Standing standing = context_.pick(policy().tupleElements, [&](Standing each) {
      return each != Standing::Tuple || elements.mayNest();
    });
    tuple.elements.push_back({elements.of(standing), labels ? parameterName(i) : ""});
  }
  return tuple;
}

Type Types::scalar() { return context_.pick(policy().scalars); }

Type Types::vector(Type element) {
  // Float80 is no SIMD scalar.
  if (element.is(Library::Float80)) element = Library::Float;
  return applied(context_.pick(policy().vectors), {std::move(element)});
}

Type Types::sugared(Library container, Type element) {
  const Sugar sugar = context_.chance(policy().longhand) ? Sugar::None : Sugar::Shorthand;
  return LibraryType{container, {std::move(element)}, sugar};
}

Type Types::nominal(Certainty wanted) {
  const Nominal form =
      context_.pick(policy().nominals, [&](Nominal each) { return mayNest() || !isGeneric(each); });
  std::vector<Type> arguments;
  if (form == Nominal::Conditional) arguments = {inner().conforming(wanted)};
  if (form == Nominal::Constrained) arguments = {inner().conforming(Certainty::Proven)};
  if (form == Nominal::Phantom) arguments = {inner().plain()};
  return context_.support.nominal(drawRecipe(context_, form), std::move(arguments));
}

Type Types::collection() {
  const Library name = context_.pick(policy().collections);
  if (name == Library::Set || name == Library::Range) return applied(name, {scalar()});
  const Type element = inner().conforming();
  if (name == Library::Dictionary) {
    return LibraryType{name, {Library::String, element}, Sugar::Shorthand};
  }
  if (name == Library::Result) return applied(name, {element, ExistentialType{{Library::Error}}});
  return applied(name, {element});
}

Type Types::existential() {
  if (scope_.exported || context_.chance(policy().wholeProtocol)) {
    return ExistentialType{{Library::Differentiable}};
  }
  return ExistentialType{
      {context_.support.protocol(context_.pick(context_.policy.members.protocols))}};
}

Type Types::function() {
  return FunctionType{.parameters = {{inner().conforming()}}, .result = inner().conforming()};
}

}  // namespace wrtcheck::generators
