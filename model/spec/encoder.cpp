#include "model/spec/encoder.h"

#include <algorithm>
#include <utility>

#include "model/signature/overloaded.h"
#include "model/spec/solver.h"

namespace wrtcheck::spec {
namespace {

using ast::AccessorKind;
using ast::Type;

bool isOpaque(const Type& type) { return type.as<ast::OpaqueType>() != nullptr; }

Type writtenValueType(const ast::Decl& decl) {
  if (const ast::Signature* signature = signatureOf(decl)) return signature->result;
  const auto* variable = decl.as<ast::VariableDecl>();
  if (variable == nullptr) return {};
  return variable->type.value_or(ast::UnknownType{"the type of " + decl.name});
}

// SIL passes such a value whole, but its derivative by elements.
Type reduceValue(const TypeEncoder& types, const Type& type) {
  Type reduced = types.reduce(type);
  if (isTypeParameter(type) && reduced.as<ast::TupleType>() != nullptr)
    throw Unresolved("a same-type requirement turns a generic parameter into a tuple");
  return reduced;
}

Parameter encodeParameter(TypeEncoder& types, const ast::ParameterType& parameter,
                          const std::string& name) {
  Logic& logic = types.theory().logic;
  return {logic.truth(true), name.empty() ? logic.number(-1) : logic.symbol(name),
          types.facts(reduceValue(types, parameter.type)),
          logic.truth(parameter.ownership == ast::Ownership::Inout),
          logic.truth(parameter.variadic)};
}

Parameter absentSelf(const Theory& theory) {
  const Term no = theory.logic.truth(false);
  return {no, theory.logic.number(-1), structuralFacts(theory), no, no};
}

std::vector<FormalResult> encodeResults(TypeEncoder& types, const Type& result) {
  std::vector<FormalResult> results;
  for (const Type& element : splitOnce(reduceValue(types, result)))
    results.push_back({types.theory().logic.truth(true), types.facts(element)});
  return results;
}

// The compiler takes a free function that returns a function for a curried method: the closure's
// parameters come first, under the names of the function's own, and its result is the result.
Callable mistakenForCurried(Callable callable, const ast::FunctionType& closure) {
  std::vector<Callable::Input> inputs;
  for (const ast::ParameterType& parameter : closure.parameters) inputs.push_back({"", parameter});
  for (const Callable::Input& own : callable.parameters) inputs.push_back({"", own.type});
  for (std::size_t i = 0; i < callable.parameters.size(); ++i)
    inputs[i].name = callable.parameters[i].name;
  callable.parameters = inputs;
  callable.result = closure.result;
  return callable;
}

Declaration::Kind kindOf(const Callable& callable) {
  using Kind = Declaration::Kind;
  if (callable.accessor)
    return callable.accessor == AccessorKind::Get || callable.accessor == AccessorKind::Set
               ? Kind::Accessor
               : Kind::OtherAccessor;
  if (callable.ref.decl().as<ast::FunctionDecl>() != nullptr) return Kind::Function;
  return callable.ref.decl().as<ast::InitializerDecl>() != nullptr ? Kind::Initializer
                                                                   : Kind::NotAFunction;
}

}  // namespace

Callable callableOf(const ast::Lookup& lookup, const ast::DeclRef& ref,
                    std::optional<AccessorKind> accessor) {
  const ast::Decl& decl = ref.decl();
  const auto* initializer = decl.as<ast::InitializerDecl>();
  Callable callable{ref, accessor};
  callable.result = lookup.canonical(writtenValueType(decl), ref);
  if (ref.owner() != nullptr && initializer == nullptr &&
      decl.modifiers.membership == ast::Membership::Instance) {
    callable.self = lookup.selfType(ref.parent());
  }
  if (initializer != nullptr) {
    callable.result = lookup.canonical(
        initializer->failable ? ast::optionalOf(ast::SelfType{}) : Type(ast::SelfType{}), ref);
  }
  if (accessor == AccessorKind::Set) {
    const ast::Accessor* setter = findAccessor(decl, AccessorKind::Set);
    // An accessor that is only implied names its value differently.
    const std::string name = setter == nullptr           ? "value"
                             : setter->valueName.empty() ? "newValue"
                                                         : setter->valueName;
    callable.parameters.push_back({name, {callable.result}});
    callable.result = {};
  }
  if (const ast::Signature* signature = signatureOf(decl)) {
    for (const ast::Parameter& parameter : signature->parameters) {
      callable.parameters.push_back({parameter.name, parameter.type});
      ast::ParameterType& type = callable.parameters.back().type;
      // An accessor is handed a subscript's variadic arguments as one array.
      if (accessor && std::exchange(type.variadic, false)) type.type = arrayOf(type.type);
      type.type = lookup.canonical(type.type, ref);
    }
  }
  return callable;
}

bool isSettable(const ast::Decl& storage) {
  if (isStored(storage)) return !storage.as<ast::VariableDecl>()->constant;
  return findAccessor(storage, AccessorKind::Set) != nullptr ||
         findAccessor(storage, AccessorKind::Modify) != nullptr;
}

Declaration::Owner ownerOf(const ast::Lookup& lookup, const ast::DeclRef& ref) {
  using Owner = Declaration::Owner;
  if (ref.owner() == nullptr) return ref.path.size() == 1 ? Owner::Module : Owner::None;
  const auto* body = ref.owner()->as<ast::NominalDecl>();
  const Type type = lookup.declaredType(ref.parent());
  const ast::DeclRef* declared = lookup.declaration(type);
  const auto kind =
      body != nullptr ? body->kind : lookup.nominalKind(type).value_or(ast::NominalKind::Struct);
  if (kind == ast::NominalKind::Protocol)
    return body != nullptr ? Owner::Protocol : Owner::ProtocolExtension;
  if (kind == ast::NominalKind::Actor) return Owner::FinalClass;
  if (kind != ast::NominalKind::Class) return Owner::ValueType;
  const ast::Decl& nominal = declared != nullptr ? declared->decl() : *ref.owner();
  return nominal.modifiers.isFinal ? Owner::FinalClass : Owner::Class;
}

Term importsDifferentiation(const Logic& logic, const ast::Lookup& lookup,
                            const ast::DeclRef& ref) {
  const ast::ModuleNames& visible = lookup.imports(*ref.file);
  if (visible.contains(ast::differentiationModule)) return logic.truth(true);
  const std::optional<std::string> unseen = lookup.firstUnseen(visible);
  return unseen ? logic.boolean("whether '" + *unseen + "' exports _Differentiation")
                : logic.truth(false);
}

ast::Access formalAccess(const ast::DeclRef& ref) {
  using ast::Access;
  const Access written = ref.decl().modifiers.access;
  if (written != Access::Default) return written;
  const ast::Decl* owner = ref.owner();
  if (owner == nullptr) return Access::Internal;
  const auto* nominal = owner->as<ast::NominalDecl>();
  const bool inherits = nominal == nullptr || nominal->kind == ast::NominalKind::Protocol;
  if (!inherits || owner->modifiers.access == Access::Default) return Access::Internal;
  return owner->modifiers.access == Access::Private ? Access::FilePrivate : owner->modifiers.access;
}

std::vector<Type> splitOnce(const Type& type) {
  return type.as<ast::TupleType>() != nullptr ? children(type) : std::vector{type};
}

Term isMutating(TypeEncoder& types, const Callable& callable) {
  const Logic& logic = types.theory().logic;
  const ast::Decl& decl = callable.ref.decl();
  if (!callable.self) return logic.truth(false);
  if (!callable.accessor)
    return logic.truth(decl.modifiers.selfAccess == ast::SelfAccess::Mutating);
  const bool sets = callable.accessor == AccessorKind::Set;
  const ast::Accessor* accessor = findAccessor(decl, *callable.accessor);
  if (accessor == nullptr)
    accessor = findAccessor(decl, sets ? AccessorKind::Modify : AccessorKind::Read);
  if (accessor != nullptr && accessor->selfAccess != ast::SelfAccess::Default)
    return logic.truth(accessor->selfAccess == ast::SelfAccess::Mutating);
  const auto& others = decl.modifiers.others;
  if (!sets && std::find(others.begin(), others.end(), "lazy") == others.end())
    return logic.truth(false);
  // An attribute's `where` clause comes too late to change that.
  TypeEncoder declared(types.theory(), types.lookup(), callable.ref, TypeEncoder::View::InContext);
  return !declared.conformsTo(declared.reduce(*callable.self), ast::Library::AnyObject);
}

Signature encodeSignature(TypeEncoder& types, const Callable& callable) {
  const Theory& theory = types.theory();
  const Type result = types.reduce(callable.result);
  const auto* closure = result.as<ast::FunctionType>();
  const bool curried = closure != nullptr && callable.ref.owner() == nullptr &&
                       theory.language.quirks.contains(Quirk::CurriedResult);
  const Callable& seen = curried ? mistakenForCurried(callable, *closure) : callable;
  Signature signature{absentSelf(theory),
                      {},
                      encodeResults(types, seen.result),
                      theory.logic.number(std::ssize(callable.parameters))};
  if (seen.self) {
    signature.self = encodeParameter(types, {*seen.self}, "");
    signature.self.inout = isMutating(types, seen);
  }
  for (const Callable::Input& input : seen.parameters)
    signature.parameters.push_back(encodeParameter(types, input.type, input.name));
  return signature;
}

Declaration encodeDeclaration(TypeEncoder& types, const Callable& callable, Term signatureInvalid) {
  const Logic& logic = types.theory().logic;
  const ast::Lookup& lookup = types.lookup();
  const Type written =
      callable.accessor == AccessorKind::Set ? Type() : writtenValueType(callable.ref.decl());
  const Type unwrapped = written.is(ast::Library::Optional) ? children(written).front() : written;
  const bool generic =
      !lookup.genericParameters(callable.ref).empty() ||
      std::any_of(callable.parameters.begin(), callable.parameters.end(),
                  [](const Callable::Input& input) { return contains(input.type.type, isOpaque); });
  const auto self = lookup.selfType(callable.ref);
  const bool ownerUnseen = self && self->as<ast::UnknownType>() != nullptr &&
                           callable.ref.owner() != nullptr &&
                           callable.ref.owner()->as<ast::ExtensionDecl>() != nullptr;
  const std::string unseen = ownerUnseen ? "'" + self->as<ast::UnknownType>()->spelling +
                                               "', whose declaration cannot be seen#"
                                         : "";
  // An extension cannot add a requirement, whatever it extends.
  const Term owner =
      ownerUnseen ? ite(logic.boolean(unseen + "class"), logic.constant(Declaration::Owner::Class),
                        logic.constant(Declaration::Owner::ValueType))
                  : logic.constant(ownerOf(lookup, callable.ref));
  return {logic.constant(kindOf(callable)),
          owner,
          importsDifferentiation(logic, lookup, callable.ref),
          ownerUnseen && !generic ? logic.boolean(unseen + "generic") : logic.truth(generic),
          signatureInvalid,
          logic.truth(!callable.accessor && contains(written, isOpaque)),
          logic.truth(unwrapped.as<ast::SelfType>() != nullptr),
          encodeSignature(types, callable)};
}

std::vector<WrtEntry> encodeClause(Logic& logic, const std::vector<ast::WrtEntry>& clause) {
  std::vector<WrtEntry> entries;
  for (const ast::WrtEntry& entry : clause) {
    const auto add = [&](WrtEntry::Kind kind, Term value) {
      entries.push_back({logic.truth(true), logic.constant(kind), value});
    };
    std::visit(Overloaded{[&](const ast::WrtSelf&) { add(WrtEntry::Kind::Self, logic.number(0)); },
                          [&](const ast::WrtName& each) {
                            add(WrtEntry::Kind::Name, logic.symbol(each.name));
                          },
                          [&](const ast::WrtIndex& each) {
                            add(WrtEntry::Kind::Index, logic.number(each.index));
                          }},
               entry);
  }
  return entries;
}

Attribute encodeAttribute(TypeEncoder& types, const ast::DeclRef& ref,
                          const ast::DifferentiableAttribute& attribute) {
  Logic& logic = types.theory().logic;
  // Source: resolveDifferentiableAttrDerivativeGenericSignature, which looks at the minimized
  // signature: a layout that the other requirements imply is gone by then.
  std::vector<ast::Requirement> others = types.lookup().canonical(attribute.where, ref);
  const auto firstLayout =
      std::stable_partition(others.begin(), others.end(), [](const auto& each) {
        return each.kind != ast::Requirement::Kind::Conformance ||
               !each.constraint.is(ast::Library::AnyObject);
      });
  Terms layouts;
  for (auto layout = firstLayout; layout != others.end(); ++layout) {
    TypeEncoder without(types.theory(), types.lookup(), ref, TypeEncoder::View::InContext,
                        {others.begin(), firstLayout});
    layouts.push_back(!without.satisfies(*layout));
  }
  return {attribute.fault ? logic.constant(*attribute.fault) : logic.number(-1),
          logic.constant(attribute.kind), encodeClause(logic, attribute.wrt),
          logic.truth(!attribute.where.empty()), logic.any(layouts)};
}

FunctionType encodeFunctionType(TypeEncoder& types, const ast::DeclRef& place,
                                const ast::TypeSite& site) {
  const Theory& theory = types.theory();
  const Logic& logic = theory.logic;
  const Type resolved = types.resolve(site.type);
  const auto* function = resolved.as<ast::FunctionType>();
  if (function == nullptr)
    throw Unresolved("it depends on a typealias that is circular or too large");
  // Only `_linear` asks about tangents, which are costly to spell.
  const bool linear = function->differentiability == ast::Differentiability::Linear;
  const auto ownTangent = [&](const Type& type) {
    return linear ? types.isOwnTangent(type) : logic.truth(false);
  };
  FunctionType type{
      logic.truth(function->differentiability.has_value()),
      logic.constant(function->differentiability.value_or(ast::Differentiability::Reverse)),
      logic.truth(function->repeatedDifferentiability.has_value()),
      importsDifferentiation(logic, types.lookup(), place),
      logic.truth(site.autoclosure),
      {absentSelf(theory),
       {},
       encodeResults(types, function->result),
       logic.number(std::ssize(function->parameters))},
      {},
      ownTangent(function->result)};
  for (const ast::ParameterType& parameter : function->parameters) {
    type.signature.parameters.push_back(encodeParameter(types, parameter, ""));
    if (parameter.ownershipLast) type.signature.parameters.back().inout = logic.truth(false);
    type.modifiers.push_back({logic.truth(parameter.noDerivative),
                              logic.truth(parameter.ownershipLast), ownTangent(parameter.type)});
  }
  return type;
}

}  // namespace wrtcheck::spec
