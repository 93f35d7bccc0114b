#include <algorithm>

#include "oracles/reference/conformance.h"
#include "oracles/reference/layout.h"
#include "oracles/reference/lowering.h"
#include "oracles/reference/mangling/canonical.h"
#include "oracles/reference/mangling/trees.h"

// Source: getSILFunctionType and ASTMangler::appendImplFunctionType.
namespace wrtcheck::mangling {
namespace {

using ast::Library;
using ast::Ownership;
using ast::Type;
using reference::Layout;
using reference::Passing;
using reference::Undecidable;
using symbols::Kind;

// Only a metatype that can stand for several types needs a value.
bool isThick(const ast::Lookup& lookup, const Type& instance) {
  if (const auto* metatype = instance.as<ast::Metatype>()) {
    return isThick(lookup, metatype->instance);
  }
  return reference::isTypeParameter(instance) || reference::isClassOrActor(lookup, instance);
}

// Whether what a generic parameter promises could be why `type` is loadable.
bool storesArguments(const ast::Lookup& lookup, const Type& type) {
  if (!isGeneric(type) || reference::isTypeParameter(type)) return false;
  if (const auto* tangent = type.as<ast::MemberType>()) return !tangent->base.is(Library::Array);
  if (type.as<ast::DeclaredType>() != nullptr) return !reference::isClassOrActor(lookup, type);
  const std::vector<Type> parts = children(type);
  return (type.is(Library::Optional) || type.as<ast::TupleType>() != nullptr) &&
         std::any_of(parts.begin(), parts.end(),
                     [&](const Type& part) { return storesArguments(lookup, part); });
}

// A function type is lowered for any generic arguments, and forgets most requirements on them.
Layout layoutInFunction(const Generics& generics, const Type& type) {
  const Layout layout = layoutOf(generics.environment(), type);
  if (layout != Layout::AddressOnly && storesArguments(generics.environment().lookup(), type)) {
    throw Undecidable("how a generic value is passed depends on requirements");
  }
  return layout;
}

// Values are bridged at a foreign boundary, and only these stay as they are.
void requireUnbridged(const ast::FunctionType& function) {
  for (const Type& part : children(function)) {
    const auto* library = part.as<ast::LibraryType>();
    if (!part.isVoid() && (library == nullptr || library->name > Library::UInt64)) {
      throw Undecidable("a foreign function type has more than numbers in it");
    }
  }
}

}  // namespace

Tree Trees::lowered(const Type& type, const Generics& generics) {
  if (const auto* function = type.as<ast::FunctionType>()) {
    return silFunction(*function, true, generics);
  }
  if (type.is(Library::Optional)) {
    const Tree wrapped = arena_.make(Kind::TypeList, {lowered(children(type).front(), generics)});
    return arena_.type(
        arena_.make(Kind::BoundGenericEnum, {arena_.type(nominal(type, nullptr)), wrapped}));
  }
  if (const auto* tuple = type.as<ast::TupleType>()) {
    std::vector<Tree> elements;
    for (const ast::TupleElement& element : tuple->elements) {
      const Tree label =
          element.label.empty() ? nullptr : arena_.text(Kind::TupleElementName, element.label);
      elements.push_back(arena_.make(Kind::TupleElement, {label, lowered(element.type, generics)}));
    }
    return arena_.type(arena_.make(Kind::Tuple, elements));
  }
  const Tree tree = bare(type, generics);
  if (!tree->is(Kind::Metatype) && !tree->is(Kind::ExistentialMetatype)) return arena_.type(tree);
  const bool thick =
      tree->is(Kind::ExistentialMetatype) || isThick(lookup_, children(type).front());
  const Tree representation = arena_.text(Kind::MetatypeRepresentation, thick ? "@thick" : "@thin");
  return arena_.type(arena_.make(tree->kind(), {representation, &tree->back()}));
}

Tree Trees::silFunction(const ast::FunctionType& function, bool escaping,
                        const Generics& generics) {
  if (function.isolation == ast::Isolation::Nonsending) {
    throw Undecidable("releases differ in the hidden parameter of nonisolated(nonsending)");
  }
  std::vector<Tree> parts;
  const auto mark = [&](bool condition, Kind kind) {
    if (condition) parts.push_back(arena_.make(kind));
  };
  mark(escaping, Kind::ImplEscaping);
  mark(function.isolation == ast::Isolation::Erased, Kind::ImplErasedIsolation);
  if (function.differentiability) {
    parts.push_back(
        arena_.index(Kind::ImplDifferentiabilityKind, codeOf(*function.differentiability)));
  }
  const ast::Convention convention = function.convention;
  const bool isBlock = convention == ast::Convention::Block;
  parts.push_back(arena_.text(Kind::ImplConvention, convention == ast::Convention::Default
                                                        ? "@callee_guaranteed"
                                                    : isBlock ? "@callee_unowned"
                                                              : "@convention(thin)"));
  if (isBlock || convention == ast::Convention::C) {
    requireUnbridged(function);
    parts.push_back(
        arena_.make(Kind::ImplFunctionConvention,
                    {arena_.text(Kind::ImplFunctionConventionName, isBlock ? "block" : "c")}));
  }
  if (function.sendable) parts.push_back(arena_.text(Kind::ImplFunctionAttribute, "@Sendable"));
  if (function.effects.async) parts.push_back(arena_.text(Kind::ImplFunctionAttribute, "@async"));
  mark(function.sendingResult, Kind::ImplSendingResult);

  for (const ast::ParameterType& each : function.parameters) silParameters(each, generics, parts);
  const auto layout = [&](const Type& type) { return layoutInFunction(generics, type); };
  for (const Type& leaf : reference::leavesOf(function.result)) {
    parts.push_back(silValue(Kind::ImplResult, asResult(layout(leaf)), lowered(leaf, generics)));
  }
  if (function.effects.throwing != ast::Throwing::No) {
    const Type error = function.effects.thrown.value_or(ast::ExistentialType{{Library::Error}});
    const Passing passing = layout(error) == Layout::AddressOnly ? Passing::Out : Passing::Owned;
    parts.push_back(silValue(Kind::ImplErrorResult, passing, lowered(error, generics)));
  }
  return arena_.type(arena_.make(Kind::ImplFunctionType, parts));
}

void Trees::silParameters(const ast::ParameterType& parameter, const Generics& generics,
                          std::vector<Tree>& parts) {
  const Type whole = parameter.variadic ? Type(ast::LibraryType{Library::Array, {parameter.type}})
                                        : parameter.type;
  if (parameter.ownership == Ownership::Inout) {
    parts.push_back(
        silValue(Kind::ImplParameter, Passing::Inout, lowered(whole, generics), parameter));
    return;
  }
  const bool consumed = parameter.ownership == Ownership::Consuming ||
                        parameter.ownership == Ownership::Owned ||
                        (parameter.sending && parameter.ownership == Ownership::Default);
  for (const Type& leaf : reference::leavesOf(whole)) {
    const Tree tree = isNonEscaping(parameter)
                          ? silFunction(*leaf.as<ast::FunctionType>(), false, generics)
                          : lowered(leaf, generics);
    const Passing passing = asParameter(layoutInFunction(generics, leaf), consumed);
    parts.push_back(silValue(Kind::ImplParameter, passing, tree, parameter));
  }
}

Tree Trees::silValue(Kind kind, Passing passing, Tree type, const ast::ParameterType& flags) {
  const Tree convention =
      arena_.text(Kind::ImplConvention, passing == Passing::Plain ? "@unowned" : spelling(passing));
  if (kind == Kind::ImplErrorResult) return arena_.make(kind, {convention, type});
  return arena_.make(
      kind,
      {convention,
       arena_.text(Kind::ImplParameterResultDifferentiability,
                   flags.noDerivative ? "@noDerivative" : ""),
       flags.sending ? arena_.text(Kind::ImplParameterSending, "sending") : nullptr,
       flags.isolated ? arena_.text(Kind::ImplParameterIsolated, "isolated") : nullptr, type});
}

Tree Trees::closure(const reference::SilSignature& signature, const Generics& generics, Tree last) {
  if (signature.async || signature.error) throw Undecidable("a thunk has effects");
  std::vector<Tree> parts{arena_.make(Kind::ImplEscaping),
                          arena_.text(Kind::ImplConvention, "@callee_guaranteed")};
  const auto add = [&](Kind kind, const reference::SilValue& value) {
    parts.push_back(silValue(kind, value.passing, lowered(generics.adopt(value.type), generics)));
  };
  for (const reference::SilValue& value : signature.parameters) add(Kind::ImplParameter, value);
  for (const reference::SilValue& value : signature.results) add(Kind::ImplResult, value);
  if (last != nullptr) parts.push_back(silValue(Kind::ImplResult, Passing::Owned, last));
  return arena_.type(arena_.make(Kind::ImplFunctionType, parts));
}

}  // namespace wrtcheck::mangling
