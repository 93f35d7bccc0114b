#include <algorithm>
#include <tuple>

#include "model/signature/overloaded.h"
#include "oracles/reference/conformance.h"
#include "oracles/reference/mangling/canonical.h"
#include "oracles/reference/mangling/trees.h"

// Source: ASTMangler::appendType.
namespace wrtcheck::mangling {
namespace {

using ast::Library;
using ast::Ownership;
using ast::Type;
using reference::Undecidable;
using symbols::Kind;

// `borrowing` and `consuming` are only written where they are not the default.
std::optional<Kind> ownershipKind(const ast::ParameterType& parameter, bool consumesByDefault) {
  if (parameter.ownership == Ownership::Inout) return Kind::InOut;
  if (parameter.sending && parameter.ownership == Ownership::Default) return Kind::Owned;
  switch (parameter.ownership) {
    case Ownership::Shared:
      return parameter.sending ? std::nullopt : std::optional(Kind::Shared);
    case Ownership::Owned:
      return Kind::Owned;
    case Ownership::Borrowing:
      return consumesByDefault ? std::optional(Kind::Shared) : std::nullopt;
    case Ownership::Consuming:
      return consumesByDefault ? std::nullopt : std::optional(Kind::Owned);
    default:
      return std::nullopt;
  }
}

}  // namespace

char codeOf(ast::Differentiability kind) {
  switch (kind) {
    case ast::Differentiability::Reverse:
    case ast::Differentiability::Unspecified:
      return 'r';
    case ast::Differentiability::Linear:
      return 'l';
    case ast::Differentiability::Forward:
      return 'f';
    case ast::Differentiability::Unknown:
      break;
  }
  throw Undecidable("Swift has no such kind of differentiability");
}

const Generics& Trees::genericsIn(const ast::DeclRef& place) {
  const ast::Decl* key = place.path.empty() ? nullptr : &place.decl();
  return generics_.try_emplace(key, lookup_, place).first->second;
}

Tree Trees::type(const Type& type, const Generics& generics) {
  if (type.as<ast::PackType>() == nullptr) return arena_.type(bare(type, generics));
  // The parentheses of `(repeat each T)` are a tuple's.
  return arena_.type(tuple({{{type}}}, generics));
}

Tree Trees::bare(const Type& type, const Generics& generics) {
  const Overloaded build{
      [&](const ast::LibraryType& node) {
        return node.name == Library::Any ? existential({}, generics) : nominal(type, &generics);
      },
      [&](const ast::DeclaredType&) { return nominal(type, &generics); },
      [&](const ast::GenericParameterType& node) {
        const Position position = positionOf(node);
        return arena_.make(
            Kind::DependentGenericParamType,
            {arena_.index(Kind::Index, position.depth), arena_.index(Kind::Index, position.index)});
      },
      [&](const ast::MemberType& node) {
        return reference::isTypeParameter(type) ? member(node, generics) : nominal(type, &generics);
      },
      [&](const ast::TupleType& node) { return tuple(node, generics); },
      [&](const ast::FunctionType& node) {
        return function(node, functionKind(node, true, false), generics, Use::Value, {});
      },
      [&](const ast::ExistentialType& node) { return existential(node.constraints, generics); },
      [&](const ast::Metatype& node) {
        return arena_.make(Kind::Metatype, {this->type(node.instance, generics)});
      },
      [&](const ast::PackType& node) { return expansion(node, generics); },
      [&](const auto&) -> Tree {
        reference::requireKnown(type);
        throw Undecidable("an opaque type is mangled only as a whole result");
      }};
  return std::visit(build, type.node());
}

Tree Trees::tuple(const ast::TupleType& tuple, const Generics& generics) {
  std::vector<Tree> elements;
  for (const ast::TupleElement& element : tuple.elements) {
    const Tree label =
        element.label.empty() ? nullptr : arena_.text(Kind::TupleElementName, element.label);
    elements.push_back(
        arena_.make(Kind::TupleElement, {label, arena_.type(bare(element.type, generics))}));
  }
  return arena_.make(Kind::Tuple, elements);
}

Tree Trees::existential(const std::vector<Type>& constraints, const Generics& generics) {
  std::vector<Tree> protocols;
  Tree superclass = nullptr;
  bool anyObject = false;
  for (const Type& constraint : constraints) {
    if (const auto* metatype = constraint.as<ast::Metatype>()) {
      return arena_.make(Kind::ExistentialMetatype, {type(metatype->instance, generics)});
    }
    if (constraint.is(Library::AnyObject)) {
      anyObject = true;
    } else if (reference::isClassOrActor(lookup_, constraint)) {
      superclass = type(constraint, generics);
    } else if (spelling_ != Spelling::Runtime || !isMarker(constraint)) {
      protocols.push_back(type(constraint, generics));
    }
  }
  const Tree list = arena_.make(Kind::ProtocolList, {arena_.make(Kind::TypeList, protocols)});
  if (superclass != nullptr) return arena_.make(Kind::ProtocolListWithClass, {list, superclass});
  return anyObject ? arena_.make(Kind::ProtocolListWithAnyObject, {list}) : list;
}

Tree Trees::member(const ast::MemberType& member, const Generics& generics) {
  const Type protocol = generics.protocolOf(member);
  const bool named = spelling_ != Spelling::Symbol || generics.isAmbiguous(member);
  const Tree reference = arena_.make(
      Kind::DependentAssociatedTypeRef,
      {arena_.text(Kind::Identifier, member.name), named ? type(protocol, generics) : nullptr});
  return arena_.make(Kind::DependentMemberType, {type(member.base, generics), reference});
}

Tree Trees::expansion(const ast::PackType& pack, const Generics& generics) {
  std::optional<Type> count;
  std::ignore = contains(pack.pattern, [&](const Type& part) {
    const auto* parameter = part.as<ast::GenericParameterType>();
    if (parameter == nullptr) return false;
    const Position position = positionOf(*parameter);
    if (!generics.levels().at(position.depth).at(position.index).pack) return false;
    if (count && count != part) throw Undecidable("it expands two packs at once");
    count = part;
    return false;
  });
  if (!count) throw Undecidable("it expands no pack");
  return arena_.make(Kind::PackExpansion, {bare(pack.pattern, generics), bare(*count, generics)});
}

Kind Trees::functionKind(const ast::FunctionType& function, bool escaping, bool autoclosure) const {
  switch (function.convention) {
    case ast::Convention::Thin:
      return Kind::ThinFunctionType;
    case ast::Convention::C:
      return Kind::CFunctionPointer;
    case ast::Convention::Block:
      return escaping && (spelling_ == Spelling::Debug || spelling_ == Spelling::Lowered)
                 ? Kind::EscapingObjCBlock
                 : Kind::ObjCBlock;
    default:
      if (autoclosure) return escaping ? Kind::EscapingAutoClosureType : Kind::AutoClosureType;
      return escaping ? Kind::FunctionType : Kind::NoEscapeFunctionType;
  }
}

Tree Trees::function(const ast::FunctionType& function, Kind kind, const Generics& generics,
                     Use use, const Declared& declared) {
  std::vector<Tree> parts;
  if (function.sendingResult && use == Use::Value)
    parts.push_back(arena_.make(Kind::SendingResultFunctionType));
  if (function.isolation == ast::Isolation::MainActor) {
    const Tree actor = arena_.make(Kind::Class, {arena_.text(Kind::Module, "Swift"),
                                                 arena_.text(Kind::Identifier, "MainActor")});
    parts.push_back(arena_.make(Kind::GlobalActorFunctionType, {actor}));
  } else if (function.isolation != ast::Isolation::None) {
    parts.push_back(arena_.make(function.isolation == ast::Isolation::Erased
                                    ? Kind::IsolatedAnyFunctionType
                                    : Kind::NonIsolatedCallerFunctionType));
  }
  if (function.differentiability) {
    parts.push_back(
        arena_.index(Kind::DifferentiableFunctionType, codeOf(*function.differentiability)));
  }
  if (const std::optional<Type>& thrown = function.effects.thrown) {
    parts.push_back(arena_.make(Kind::TypedThrowsAnnotation, {bare(*thrown, generics)}));
  } else if (function.effects.throwing != ast::Throwing::No) {
    parts.push_back(arena_.make(Kind::ThrowsAnnotation));
  }
  if (function.sendable) parts.push_back(arena_.make(Kind::ConcurrentFunctionType));
  if (function.effects.async) parts.push_back(arena_.make(Kind::AsyncAnnotation));
  const Tree inputs = parameters(function.parameters, generics, use, declared.labelled);
  const Tree result =
      declared.result != nullptr ? declared.result : type(function.result, generics);
  parts.push_back(arena_.make(Kind::ArgumentTuple, {inputs}));
  parts.push_back(arena_.make(Kind::ReturnType, {result}));
  return arena_.make(kind, parts);
}

Tree Trees::parameters(const std::vector<ast::ParameterType>& all, const Generics& generics,
                       Use use, bool labelled) {
  std::vector<Tree> elements;
  for (const ast::ParameterType& each : all) {
    const Tree tree = parameter(each, generics, use);
    // The runtime looks at the tree, where a flag hides that the parameter is a tuple.
    const bool isTuple = spelling_ == Spelling::Runtime ? tree->unwrapped().is(Kind::Tuple)
                                                        : each.type.as<ast::TupleType>() != nullptr;
    if (all.size() == 1 && !isTuple && !each.variadic && !labelled) return tree;
    elements.push_back(arena_.make(
        Kind::TupleElement, {each.variadic ? arena_.make(Kind::VariadicMarker) : nullptr, tree}));
  }
  return arena_.type(arena_.make(Kind::Tuple, elements));
}

Tree Trees::parameter(const ast::ParameterType& parameter, const Generics& generics, Use use) {
  const auto* closure = parameter.type.as<ast::FunctionType>();
  const bool escaping = !isNonEscaping(parameter);
  Tree tree = closure == nullptr
                  ? bare(parameter.type, generics)
                  : function(*closure, functionKind(*closure, escaping, parameter.autoclosure),
                             generics, Use::Value, {});
  const auto wrapIf = [&](bool condition, Kind kind) {
    if (condition) tree = arena_.make(kind, {tree});
  };
  wrapIf(parameter.noDerivative, Kind::NoDerivative);
  // A function borrows a closure that does not escape, even a `sending` one.
  const bool lent = use >= Use::Function && parameter.sending && !escaping;
  if (const auto ownership = ownershipKind(parameter, use == Use::Initializer)) {
    wrapIf(!lent, *ownership);
  }
  wrapIf(parameter.isolated, Kind::Isolated);
  wrapIf(parameter.sending && use == Use::Value, Kind::Sending);
  wrapIf(parameter.compileTimeConstant, Kind::CompileTimeLiteral);
  return arena_.type(tree);
}

Tree Trees::requirement(const ast::Requirement& requirement, const Generics& generics) {
  const Tree subject = type(requirement.subject, generics);
  if (requirement.kind == ast::Requirement::Kind::SameType) {
    return arena_.make(Kind::DependentGenericSameTypeRequirement,
                       {subject, type(requirement.constraint, generics)});
  }
  if (requirement.constraint.is(Library::AnyObject)) {
    return arena_.make(Kind::DependentGenericLayoutRequirement,
                       {subject, arena_.text(Kind::Identifier, "C")});
  }
  return arena_.make(Kind::DependentGenericConformanceRequirement,
                     {subject, type(requirement.constraint, generics)});
}

// Source: ASTMangler::appendGenericSignature.
Tree Trees::signature(const Generics& generics, const Generics* outer) {
  const std::vector<Generics::Level>& levels = generics.levels();
  std::uint32_t firstDepth = 0;
  std::vector<ast::Requirement> added = generics.requirements();
  if (outer != nullptr) {
    const bool addsParameters = levels.size() != outer->levels().size();
    if (!addsParameters && added == outer->requirements()) return nullptr;
    // Stating one parameter again is shorter than saying that there are no new ones.
    if (addsParameters || levels.size() != 1 || levels.front().size() != 1 ||
        !outer->requirements().empty()) {
      firstDepth = static_cast<std::uint32_t>(outer->levels().size());
      std::erase_if(added, [&](const ast::Requirement& each) { return outer->implies(each); });
    }
  }
  std::vector<Tree> parts;
  for (std::uint32_t depth = firstDepth; depth < levels.size(); ++depth) {
    parts.push_back(arena_.index(Kind::DependentGenericParamCount, levels[depth].size()));
  }
  for (std::uint32_t depth = firstDepth; depth < levels.size(); ++depth) {
    for (std::uint32_t index = 0; index < levels[depth].size(); ++index) {
      if (!levels[depth][index].pack) continue;
      parts.push_back(arena_.make(Kind::DependentGenericParamPackMarker,
                                  {type(parameterAt({depth, index}), generics)}));
    }
  }
  for (const ast::Requirement& each : added) parts.push_back(requirement(each, generics));
  return parts.empty() ? nullptr : arena_.make(Kind::DependentGenericSignature, parts);
}

}  // namespace wrtcheck::mangling
