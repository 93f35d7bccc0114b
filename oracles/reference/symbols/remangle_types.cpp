#include <algorithm>
#include <utility>
#include <vector>

#include "oracles/reference/symbols/error.h"
#include "oracles/reference/symbols/remangler.h"

namespace wrtcheck::symbols {
namespace {

// Whether a context, or one around it, has generic arguments.
bool isSpecialized(const Node& context) {
  if (isBoundNominal(context.kind()) || context.is(Kind::BoundGenericFunction)) return true;
  if (context.is(Kind::Extension)) return isSpecialized(context[1]);
  return context.size() > 0 && isContext(context.kind()) && isSpecialized(context[0]);
}

bool isSilValue(Kind kind) {
  return kind == Kind::ImplParameter || kind == Kind::ImplResult || kind == Kind::ImplYield ||
         kind == Kind::ImplErrorResult;
}

}  // namespace

bool Remangler::spellType(const Node& node) {
  const auto then = [this](std::string_view code) {
    out_.put(code);
    return true;
  };
  if (isNominal(node.kind()) || isBoundNominal(node.kind())) {
    nominal(node);
    return true;
  }
  if (const KindWord* word = findKind(functionKinds, node.kind())) {
    reversed(node.children());
    return then(word->code);
  }
  switch (node.kind()) {
    case Kind::ArgumentTuple:
    case Kind::ReturnType:
      if (node[0].unwrapped().is(Kind::Tuple) && node[0].unwrapped().size() == 0) return then("y");
      spell(node[0]);
      return true;
    case Kind::DifferentiableFunctionType:
      out_.put("Yj");
      return then(wordFor(differentiabilityKinds, node).code);
    case Kind::Tuple:
    case Kind::Pack:
      list(node.children());
      return then(node.is(Kind::Tuple) ? "t" : "QP");
    case Kind::TupleElement:
      reversed(node.children());
      return true;
    case Kind::Metatype:
    case Kind::ExistentialMetatype:
      spell(node.back());
      if (node.size() == 1) return then(node.is(Kind::Metatype) ? "m" : "Xp");
      out_.put(node.is(Kind::Metatype) ? "XM" : "Xm");
      return then(codeFor(metatypeRepresentations, node[0].text()));
    case Kind::ProtocolList:
      protocolList(node);
      return then("p");
    case Kind::ProtocolListWithAnyObject:
      protocolList(node[0]);
      return then("Xl");
    case Kind::ProtocolListWithClass:
      protocolList(node[0]);
      spell(node[1]);
      return then("Xc");
    case Kind::ConstrainedExistential:
      spell(node[0]);
      list(node[1].children());
      return then("XP");
    case Kind::BuiltinTypeName:
      builtin(node.text());
      return true;
    case Kind::Integer:
    case Kind::NegativeInteger:
      out_.put(node.is(Kind::Integer) ? "$" : "$n");
      out_.putIndex(node.is(Kind::Integer) ? node.index() : -node.index());
      return true;
    case Kind::OpaqueReturnType:
      if (node.find(Kind::OpaqueReturnTypeIndex) == nullptr) return then("Qr");
      out_.put("QR");
      out_.putIndex(node[0].index());
      return true;
    case Kind::OpaqueType:
      opaqueType(node);
      return true;
    case Kind::ImplFunctionType:
      silFunctionType(node);
      return true;
    default:
      return false;
  }
}

void Remangler::nominal(const Node& node) {
  if (const std::string_view code = standardCode(node); !code.empty())
    return out_.putStandard(code);
  if (out_.putKnown(node)) return;
  if (!isSpecialized(node)) {
    spell(node[0]);
    spell(node[1]);
    out_.put(findKind(nominalKinds, node.kind())->code);
  } else if (node.is(Kind::BoundGenericEnum) && node.size() == 2 && node[1].size() == 1 &&
             isSwiftType(node[0].unwrapped(), Kind::Enum, "Optional")) {
    spell(node[1][0]);
    out_.put("Sg");
  } else {
    spell(*unbound(node));
    bool first = true;
    argumentGroups(node, false, first);
    if (node.size() > 2) all(node[2].children());
    out_.put("G");
  }
  out_.enter(node);
}

const Node* Remangler::unbound(const Node& context) {
  if (isBoundNominal(context.kind()) || context.is(Kind::BoundGenericFunction)) {
    return unbound(context[0].unwrapped());
  }
  if (!isSpecialized(context)) return &context;
  std::vector<const Node*> children(context.children().begin(), context.children().end());
  // Retroactive conformances go with the arguments.
  if (isNominal(context.kind())) children.resize(2);
  const std::size_t parent = context.is(Kind::Extension) ? 1 : 0;
  children[parent] = unbound(context[parent]);
  return unbound_.make(context.kind(), children);
}

// Functions and the like get a group only around an alias or a function that has arguments.
void Remangler::argumentGroups(const Node& context, bool everyLevel, bool& first) {
  if (context.is(Kind::Extension)) return argumentGroups(context[1], everyLevel, first);
  const bool bound = isBoundNominal(context.kind()) || context.is(Kind::BoundGenericFunction);
  const Node& declaration = bound ? context[0].unwrapped() : context;
  if (!isContext(declaration.kind()) || declaration.size() == 0) return;
  everyLevel =
      everyLevel || declaration.is(Kind::TypeAlias) || context.is(Kind::BoundGenericFunction);
  if (!everyLevel && !isNominal(declaration.kind()) && !isSpecialized(declaration)) return;
  argumentGroups(declaration[0], everyLevel, first);
  if (!takesGenericArguments(declaration.kind())) return;
  out_.put(std::exchange(first, false) ? "y" : "_");
  if (bound) all(context[1].children());
}

void Remangler::protocol(const Node& type) {
  const Node& node = type.unwrapped();
  if (const std::string_view code = standardCode(node); !code.empty())
    return out_.putStandard(code);
  // Only the usual spelling has room for generic arguments.
  if (isSpecialized(node)) return spell(node);
  spell(node[0]);
  spell(node[1]);
}

void Remangler::protocolList(const Node& node) {
  list(node[0].children(), [this](const Node& item) { protocol(item); });
}

void Remangler::builtin(std::string_view name) {
  constexpr std::string_view vector = "Builtin.Vec";
  if (const std::size_t by = name.find('x'); name.starts_with(vector) && by != name.npos) {
    builtin("Builtin." + std::string(name.substr(by + 1)));
    return out_.put("Bv" + std::string(name.substr(vector.size(), by - vector.size())) + "_");
  }
  for (const Word& word : sizedBuiltinTypes) {
    if (name.starts_with(word.text) && isDigit(name.back())) {
      return out_.put(std::string(word.code) + std::string(name.substr(word.text.size())) + "_");
    }
  }
  out_.put(codeFor(builtinTypes, name));
}

void Remangler::opaqueType(const Node& node) {
  if (out_.putKnown(node)) return;
  spell(node[0]);
  bool first = true;
  for (const Node* group : node[2].children()) {
    out_.put(std::exchange(first, false) ? "y" : "_");
    all(group->children());
  }
  if (node.size() > 3) all(node[3].children());
  out_.put("Qo");
  out_.putIndex(node[1].index());
  out_.enter(node);
}

void Remangler::silFunctionType(const Node& node) {
  for (const Node* child : node.children()) {
    if (isSilValue(child->kind())) spell(child->back());
  }
  if (const Node* generics = node.find(Kind::DependentGenericSignature)) spell(*generics);
  if (const Node* invocation = node.find(Kind::ImplInvocationSubstitutions)) {
    silSubstitutions(*invocation);
  }
  if (const Node* pattern = node.find(Kind::ImplPatternSubstitutions)) silSubstitutions(*pattern);
  out_.put("I");
  for (const Node* child : node.children()) silLetters(*child);
  out_.put("_");
}

void Remangler::silSubstitutions(const Node& node) {
  const std::size_t types = node.is(Kind::ImplPatternSubstitutions) ? 1 : 0;
  if (types == 1) spell(node[0]);
  out_.put("y");
  all(node[types].children());
  if (node.size() > types + 1) all(node[types + 1].children());
}

void Remangler::silLetters(const Node& child) {
  switch (child.kind()) {
    case Kind::ImplPatternSubstitutions:
      return out_.put("s");
    case Kind::ImplInvocationSubstitutions:
      return out_.put("I");
    case Kind::ImplEscaping:
      return out_.put("e");
    case Kind::ImplErasedIsolation:
      return out_.put("A");
    case Kind::ImplSendingResult:
      return out_.put("T");
    case Kind::ImplDifferentiabilityKind:
      return out_.put(wordFor(differentiabilityKinds, child).code);
    case Kind::ImplConvention:
      return out_.put(codeFor(calleeConventions, child.text()));
    case Kind::ImplFunctionConvention:
      return out_.put(codeFor(silRepresentations, child[0].text()));
    case Kind::ImplCoroutineKind:
      return out_.put(codeFor(coroutineKinds, child.text()));
    case Kind::ImplFunctionAttribute:
      return out_.put(codeFor(silAttributes, child.text()));
    case Kind::ImplYield:
      out_.put("Y");
      break;
    case Kind::ImplErrorResult:
      out_.put("z");
      break;
    default:
      break;
  }
  if (!isSilValue(child.kind())) return;
  const bool incoming = child.is(Kind::ImplParameter) || child.is(Kind::ImplYield);
  out_.put(incoming ? codeFor(parameterConventions, child[0].text())
                    : codeFor(resultConventions, child[0].text()));
  for (const Node* flag : child.children()) {
    if (flag->is(Kind::ImplParameterResultDifferentiability) && !flag->text().empty())
      out_.put("w");
    if (const KindWord* word = findKind(silParameterFlags, flag->kind())) out_.put(word->code);
  }
}

bool Remangler::spellGenerics(const Node& node) {
  const auto marker = [&](std::string_view code) {
    if (node.size() > 1) spell(node[1]);
    out_.put(code);
    parameter(node[0].unwrapped());
  };
  switch (node.kind()) {
    case Kind::DependentGenericParamType:
    case Kind::ConstrainedExistentialSelf:
      if (node.size() == 2 && node[0].index() == 0 && node[1].index() == 0) {
        out_.put("x");
        break;
      }
      out_.put("q");
      parameter(node);
      break;
    case Kind::DependentMemberType:
      memberType(node);
      break;
    case Kind::DependentAssociatedTypeRef:
      all(node.children());
      break;
    case Kind::AssocTypePath:
      list(node.children());
      break;
    case Kind::DependentGenericType:
      reversed(node.children());
      out_.put("u");
      break;
    case Kind::DependentGenericSignature:
      signature(node);
      break;
    case Kind::DependentGenericConformanceRequirement: {
      const bool conformance = node[1].unwrapped().is(Kind::Protocol);
      conformance ? protocol(node[1]) : spell(node[1]);
      subject(node, conformance ? conformanceCodes : superclassCodes);
      break;
    }
    case Kind::DependentGenericSameTypeRequirement:
      spell(node[1]);
      subject(node, sameTypeCodes);
      break;
    case Kind::DependentGenericLayoutRequirement:
      subject(node, layoutCodes);
      out_.put(node[1].text());
      all(node.children().subspan(2));
      break;
    case Kind::DependentGenericInverseConformanceRequirement:
      subject(node, inverseCodes);
      break;
    case Kind::DependentGenericSameShapeRequirement:
      marker("Rh");
      break;
    case Kind::DependentGenericParamPackMarker:
      marker("Rv");
      break;
    case Kind::DependentGenericParamValueMarker:
      marker("RV");
      break;
    default:
      return false;
  }
  return true;
}

void Remangler::parameter(const Node& node) {
  if (node.is(Kind::ConstrainedExistentialSelf)) return out_.put("s");
  const std::uint64_t depth = node[0].index();
  const std::uint64_t position = node[1].index();
  if (depth == 0) return position == 0 ? out_.put("z") : out_.putIndex(position - 1);
  out_.put("d");
  out_.putIndex(depth - 1);
  out_.putIndex(position);
}

// Writes all of a type but a generic parameter at its root, and the operator that joins them.
Remangler::Path Remangler::path(const Node& type) {
  const Node& whole = type.unwrapped();
  if (whole.is(Kind::DependentMemberType) && out_.putKnown(whole)) return {};
  std::vector<const Node*> members;
  const Node* root = &whole;
  for (; root->is(Kind::DependentMemberType); root = &(*root)[0].unwrapped()) {
    members.push_back(&(*root)[1]);
  }
  if (!root->is(Kind::DependentGenericParamType) && !root->is(Kind::ConstrainedExistentialSelf)) {
    spell(*std::exchange(root, nullptr));
  }
  std::ranges::reverse(members);
  members.size() > 1 ? list(members) : all(members);
  if (!members.empty()) out_.enter(whole);
  return {root, members.size()};
}

void Remangler::memberType(const Node& node) {
  const auto [root, length] = path(node);
  if (length == 0) return;
  if (root == nullptr) return out_.put(length == 1 ? "Qx" : "QX");
  if (root->size() == 2 && (*root)[0].index() == 0 && (*root)[1].index() == 0) {
    return out_.put(length == 1 ? "Qz" : "QZ");
  }
  out_.put(length == 1 ? "Qy" : "QY");
  parameter(*root);
}

void Remangler::subject(const Node& requirement, const RequirementCodes& codes) {
  const auto [root, length] = path(requirement[0]);
  if (root == nullptr && length > 0) out_.put(length == 1 ? "Qx" : "QX");
  out_.put("R");
  out_.put(root == nullptr ? codes.type
           : length == 0   ? codes.parameter
           : length == 1   ? codes.member
                           : codes.path);
  if (requirement.is(Kind::DependentGenericInverseConformanceRequirement)) {
    out_.putIndex(requirement[1].index());
  }
  if (root != nullptr) parameter(*root);
}

void Remangler::signature(const Node& node) {
  std::size_t depths = 0;
  while (depths < node.size() && node[depths].is(Kind::DependentGenericParamCount)) ++depths;
  all(node.children().subspan(depths));
  if (depths != 1 || node[0].index() != 1) {
    out_.put("r");
    for (const Node* count : node.children().first(depths)) {
      count->index() == 0 ? out_.put("z") : out_.putIndex(count->index() - 1);
    }
  }
  out_.put("l");
}

bool Remangler::spellConformance(const Node& node) {
  switch (node.kind()) {
    case Kind::ProtocolConformance: {
      const Node& type = node[0].unwrapped();
      const bool generic = type.is(Kind::DependentGenericType);
      spell(generic ? type[1] : type);
      protocol(node[1]);
      spell(node[2]);
      if (generic) spell(type[0]);
      return true;
    }
    case Kind::RetroactiveConformance:
      spell(node[1]);
      out_.put("g");
      out_.putIndex(node[0].index());
      return true;
    case Kind::ConcreteProtocolConformance:
      spell(node[0]);
      spell(node[1]);
      list(node[2].children());
      out_.put("HC");
      return true;
    case Kind::ProtocolConformanceRefInOtherModule:
      protocol(node[0]);
      spell(node[1]);
      return true;
    case Kind::DependentAssociatedConformance:
      spell(node[0]);
      protocol(node[1]);
      return true;
    default:
      break;
  }
  const KindWord* word = findKind(dependentConformanceKinds, node.kind());
  if (word == nullptr) return false;
  spell(node[0]);
  node.is(Kind::DependentProtocolConformanceAssociated) ? spell(node[1]) : protocol(node[1]);
  out_.put(word->code);
  out_.putIndex(node[2].hasIndex() ? node[2].index() + 2 : 1);
  return true;
}

}  // namespace wrtcheck::symbols
