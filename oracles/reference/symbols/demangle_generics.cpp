#include "oracles/reference/symbols/demangler.h"

namespace wrtcheck::symbols {
namespace {

bool isDependentConformance(Kind kind) {
  return findKind(dependentConformanceKinds, kind) != nullptr;
}

}  // namespace

Demangler::Ref Demangler::parameter(std::uint64_t depth, std::uint64_t position) {
  return arena_.type(
      arena_.make(Kind::DependentGenericParamType,
                  {arena_.index(Kind::Index, depth), arena_.index(Kind::Index, position)}));
}

Demangler::Ref Demangler::readParameter() {
  if (accept("z")) return parameter(0, 0);
  if (accept("s")) return arena_.type(arena_.make(Kind::ConstrainedExistentialSelf));
  if (!accept("d")) return parameter(0, index() + 1);
  const std::uint64_t depth = index() + 1;
  return parameter(depth, index());
}

Demangler::Ref Demangler::popAssociatedType() {
  const Ref protocol = popIf(Kind::Type);
  if (protocol != nullptr && !protocol->unwrapped().is(Kind::Protocol)) refuseOperand("a protocol");
  return arena_.make(Kind::DependentAssociatedTypeRef,
                     {need(popIf(Kind::Identifier), "an associated type"), protocol});
}

Demangler::Ref Demangler::popAssociatedPath() {
  const Ref path = popList(Kind::AssocTypePath, [this] { return popAssociatedType(); });
  if (path->size() == 0) refuseOperand("an associated type");
  return path;
}

Demangler::Ref Demangler::member(Ref base, Ref name) {
  return arena_.type(arena_.make(Kind::DependentMemberType, {base, name}));
}

// With a null root, the root is on the stack too.
Demangler::Ref Demangler::popMember(Ref root) {
  const Ref associated = popAssociatedType();
  return remember(member(root != nullptr ? root : popType(), associated));
}

Demangler::Ref Demangler::popMemberPath(Ref root) {
  const Ref path = popAssociatedPath();
  Ref type = root != nullptr ? root : popType();
  for (const Ref associated : path->children()) type = member(type, associated);
  return remember(type);
}

Demangler::Ref Demangler::readArchetype() {
  if (accept("Qz")) return popMember(parameter(0, 0));
  if (accept("Qy")) return popMember(readParameter());
  if (accept("Qx")) return popMember(nullptr);
  if (accept("QZ")) return popMemberPath(parameter(0, 0));
  if (accept("QY")) return popMemberPath(readParameter());
  if (accept("QX")) return popMemberPath(nullptr);
  if (accept("QP")) return arena_.type(popList(Kind::Pack, [this] { return popType(); }));
  if (accept("Qo")) return readOpaqueType();
  if (accept("Qr")) return arena_.type(arena_.make(Kind::OpaqueReturnType));
  if (!accept("QR")) refuseOperator();
  return arena_.type(
      arena_.make(Kind::OpaqueReturnType, {arena_.index(Kind::OpaqueReturnTypeIndex, index())}));
}

Demangler::Ref Demangler::readOpaqueType() {
  const Ref position = arena_.index(Kind::Index, index());
  const Ref conformances = popRetroactiveConformances();
  const Ref groups = arena_.make(Kind::TypeList, popArgumentGroups());
  const Ref owner = need(popIf(Kind::OpaqueReturnTypeOf), "the owner of an opaque type");
  return remember(
      arena_.type(arena_.make(Kind::OpaqueType, {owner, position, groups, conformances})));
}

Demangler::Ref Demangler::readSignature(bool hasCounts) {
  const std::size_t start = parts_.size();
  if (!hasCounts) parts_.push_back(arena_.index(Kind::DependentGenericParamCount, 1));
  while (hasCounts && !accept("l")) {
    parts_.push_back(arena_.index(Kind::DependentGenericParamCount, accept("z") ? 0 : index() + 1));
  }
  const std::size_t requirements = parts_.size();
  while (const Ref requirement = popIf(isRequirement)) parts_.push_back(requirement);
  std::ranges::reverse(std::span(parts_).subspan(requirements));
  return finish(Kind::DependentGenericSignature, start, Order::same);
}

// Null if the next letter is none of `codes`. An inverse requirement has a number after it.
Demangler::Ref Demangler::readSubject(const RequirementCodes& codes, Ref* inverse) {
  const auto acceptCode = [&](std::string_view code) {
    if (!accept(code)) return false;
    if (inverse != nullptr) *inverse = number();
    return true;
  };
  if (acceptCode(codes.member)) return popMember(readParameter());
  if (acceptCode(codes.path)) return popMemberPath(readParameter());
  if (acceptCode(codes.type)) return popType();
  return acceptCode(codes.parameter) ? readParameter() : nullptr;
}

Demangler::Ref Demangler::readRequirement() {
  if (accept("v")) return arena_.make(Kind::DependentGenericParamPackMarker, {readParameter()});
  if (accept("V")) {
    return arena_.make(Kind::DependentGenericParamValueMarker, {readParameter(), popType()});
  }
  if (accept("h")) {
    return arena_.make(Kind::DependentGenericSameShapeRequirement, {readParameter(), popType()});
  }
  if (const Ref subject = readSubject(sameTypeCodes)) {
    return arena_.make(Kind::DependentGenericSameTypeRequirement, {subject, popType()});
  }
  if (const Ref subject = readSubject(superclassCodes)) {
    return arena_.make(Kind::DependentGenericConformanceRequirement, {subject, popType()});
  }
  if (const Ref subject = readSubject(layoutCodes)) return readLayout(subject);
  Ref inverse = nullptr;
  if (const Ref subject = readSubject(inverseCodes, &inverse)) {
    return arena_.make(Kind::DependentGenericInverseConformanceRequirement, {subject, inverse});
  }
  return arena_.make(Kind::DependentGenericConformanceRequirement,
                     {readSubject(conformanceCodes), popProtocol()});
}

Demangler::Ref Demangler::readLayout(Ref subject) {
  if (peek() == 'B' || peek() == 'S') unsupported("this layout");
  const std::string_view code = expectOneOf(layouts, "a layout").code;
  const bool aligned = code == "E" || code == "M";
  const bool sized = aligned || code == "e" || code == "m";
  return arena_.make(Kind::DependentGenericLayoutRequirement,
                     {subject, arena_.text(Kind::Identifier, code), sized ? number() : nullptr,
                      aligned ? number() : nullptr});
}

Demangler::Ref Demangler::popRetroactiveConformances() {
  if (stack_.empty() || !stack_.back()->is(Kind::RetroactiveConformance)) return nullptr;
  return popRun(Kind::TypeList, Kind::RetroactiveConformance);
}

// One list of types for each level of nesting, outermost first.
Demangler::Refs Demangler::popArgumentGroups() {
  Refs groups;
  do {
    groups.push_back(popRun(Kind::TypeList, Kind::Type));
  } while (popIf(Kind::FirstElementMarker) != nullptr);
  need(popIf(Kind::EmptyList), "a list of generic arguments");
  std::ranges::reverse(groups);
  return groups;
}

Demangler::Ref Demangler::readBoundGeneric() {
  const Ref conformances = popRetroactiveConformances();
  const Refs groups = popArgumentGroups();
  const Node& nominal = popType()->unwrapped();
  if (!isNominal(nominal.kind())) refuseOperand("a nominal type");
  if (std::ranges::all_of(groups, [](Ref group) { return group->size() == 0; })) {
    refuseOperand("a generic argument");
  }
  Ref bound = bind(nominal, groups);
  if (conformances != nullptr) bound = withChild(*bound, bound->size(), conformances);
  return remember(arena_.type(bound));
}

// A copy with one child replaced, or added at the end.
Demangler::Ref Demangler::withChild(const Node& node, std::size_t position, Ref child) {
  const std::size_t start = parts_.size();
  parts_.insert(parts_.end(), node.children().begin(), node.children().end());
  parts_.resize(start + std::max(node.size(), position + 1));
  parts_[start + position] = child;
  return finish(node.kind(), start, Order::same);
}

// Gives the last group to `context`, and the others to the contexts around it.
Demangler::Ref Demangler::bind(const Node& context, Children groups) {
  if (groups.empty()) return &context;
  if (context.is(Kind::Extension)) return withChild(context, 1, bind(context[1], groups));
  if (!isContext(context.kind()) || context.size() == 0) {
    malformed("there are more groups of generic arguments than contexts");
  }
  spend(1);
  if (!takesGenericArguments(context.kind()))
    return withChild(context, 0, bind(context[0], groups));
  const Ref arguments = groups.back();
  const Ref inner = groups.size() == 1
                        ? &context
                        : withChild(context, 0, bind(context[0], groups.first(groups.size() - 1)));
  if (arguments->size() == 0) return inner;
  const auto bound = [&](Kind kind) { return arena_.make(kind, {arena_.type(inner), arguments}); };
  switch (context.kind()) {
    case Kind::Structure:
      return bound(Kind::BoundGenericStructure);
    case Kind::Class:
      return bound(Kind::BoundGenericClass);
    case Kind::Enum:
      return bound(Kind::BoundGenericEnum);
    case Kind::Protocol:
      return bound(Kind::BoundGenericProtocol);
    case Kind::TypeAlias:
      return bound(Kind::BoundGenericTypeAlias);
    case Kind::Function:
    case Kind::Constructor:
      return arena_.make(Kind::BoundGenericFunction, {inner, arguments});
    default:
      malformed("a context cannot have generic arguments");
  }
}

Demangler::Ref Demangler::popConformance() {
  const Ref signature = popIf(Kind::DependentGenericSignature);
  const Ref module = popModule();
  const Ref protocol = popProtocol();
  Ref type = popType();
  if (signature != nullptr) {
    type = arena_.type(arena_.make(Kind::DependentGenericType, {signature, type}));
  }
  return arena_.make(Kind::ProtocolConformance, {type, protocol, module});
}

Demangler::Ref Demangler::popAnyConformance() {
  const Ref concrete = popIf(Kind::ConcreteProtocolConformance);
  return concrete != nullptr ? concrete : need(popIf(isDependentConformance), "a conformance");
}

Demangler::Ref Demangler::readConcreteConformance() {
  const Ref conditions =
      popList(Kind::AnyProtocolConformanceList, [this] { return popAnyConformance(); });
  Ref reference = popIf(Kind::ProtocolConformanceRefInTypeModule);
  if (reference == nullptr) reference = popIf(Kind::ProtocolConformanceRefInProtocolModule);
  if (reference == nullptr) {
    const Ref module = popModule();
    reference = arena_.make(Kind::ProtocolConformanceRefInOtherModule, {popProtocol(), module});
  }
  return arena_.make(Kind::ConcreteProtocolConformance, {popType(), reference, conditions});
}

Demangler::Ref Demangler::readDependentConformance(Kind kind) {
  const std::uint64_t code = index();
  if (code == 0) malformed("a conformance has no index");
  const Ref position =
      code == 1 ? arena_.make(Kind::UnknownIndex) : arena_.index(Kind::Index, code - 2);
  Ref step = popProtocol();
  if (kind == Kind::DependentProtocolConformanceAssociated) {
    step = arena_.make(Kind::DependentAssociatedConformance, {popType(), step});
  }
  const Ref base = kind == Kind::DependentProtocolConformanceRoot
                       ? popType()
                       : need(popIf(isDependentConformance), "a conformance");
  return arena_.make(kind, {base, step, position});
}

}  // namespace wrtcheck::symbols
