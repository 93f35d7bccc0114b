#include "model/spec/definitions.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/signature/relatives.h"
#include "model/syntax/printer.h"

namespace wrtcheck::spec {
namespace {

using ast::DeclRef;
using ast::Type;

bool isProtocolRequirement(const ast::Lookup& lookup, const DeclRef& member) {
  return ownerOf(lookup, member) == Declaration::Owner::Protocol;
}

bool isAssociatedType(const Type& type) {
  const auto* member = type.as<ast::MemberType>();
  return member != nullptr &&
         member->base == ast::GenericParameterType{std::string(ast::selfParameter)};
}

struct Match {
  Term parameters;
  Term result;
};

// Compares `base`, with the arguments that a subtype or a conforming type gives it, with `other`.
Match compareSignatures(const Court& court, const DeclRef& base, const DeclRef& other,
                        std::vector<ast::Substitution> arguments, const std::optional<Type>& self) {
  const Logic& logic = court.theory.logic;
  const ast::Lookup& lookup = court.subject.lookup;
  const auto isStatic = [](const DeclRef& ref) {
    return ref.decl().modifiers.membership != ast::Membership::Instance;
  };
  const auto ownGenerics = [](const DeclRef& ref) {
    const ast::Generics* generics = genericsOf(ref.decl());
    return generics != nullptr ? generics->parameters : std::vector<ast::GenericParameter>();
  };
  const auto theirGenerics = ownGenerics(base);
  const auto ourGenerics = ownGenerics(other);
  if (base.decl().node.index() != other.decl().node.index() || isStatic(base) != isStatic(other) ||
      theirGenerics.size() != ourGenerics.size()) {
    return {logic.truth(false), logic.truth(false)};
  }
  for (std::size_t i = 0; i < theirGenerics.size(); ++i)
    arguments.push_back({theirGenerics[i].name, ast::GenericParameterType{ourGenerics[i].name}});
  // A default implementation speaks of `Self` as the requirement does.
  std::vector<ast::Substitution> asSelf;
  if (self) asSelf.push_back({std::string(ast::selfParameter), *self});
  arguments.insert(arguments.end(), asSelf.begin(), asSelf.end());

  TypeEncoder types(court.theory, lookup, other, TypeEncoder::View::InContext);
  const auto same = [&](const Type& their, const Type& our) {
    const Type wanted = lookup.canonical(their, base);
    // An associated type is inferred from the witness, so anything fits it.
    if (contains(wanted, isAssociatedType)) return logic.truth(true);
    return types.spelling(types.reduce(substitute(wanted, arguments))) ==
           types.spelling(types.reduce(substitute(lookup.canonical(our, other), asSelf)));
  };
  const ast::Signature* theirs = signatureOf(base.decl());
  if (theirs == nullptr) {
    const auto* left = base.decl().as<ast::VariableDecl>();
    const auto* right = other.decl().as<ast::VariableDecl>();
    if (left == nullptr) return {logic.truth(false), logic.truth(false)};
    return {logic.truth(true),
            left->type && right->type ? same(*left->type, *right->type) : logic.truth(true)};
  }
  const ast::Signature& ours = *signatureOf(other.decl());
  Terms needs;
  for (std::size_t i = 0; i < theirs->parameters.size(); ++i) {
    const ast::ParameterType& their = theirs->parameters[i].type;
    const ast::ParameterType& our = ours.parameters[i].type;
    needs.push_back(logic.constant(their.ownership).is(ast::Ownership::Inout) ==
                    logic.constant(our.ownership).is(ast::Ownership::Inout));
    needs.push_back(logic.truth(their.variadic == our.variadic) && same(their.type, our.type));
  }
  return {logic.all(needs), same(theirs->result, ours.result)};
}

// How far up `chain` the type of `member` is; past its end for a member of a protocol.
std::size_t distanceOf(const ast::Lookup& lookup, const std::vector<Type>& chain,
                       const DeclRef& member) {
  const std::string owner = lookupKey(lookup.declaredType(member.parent()));
  return std::ranges::find(chain, owner, ast::lookupKey) - chain.begin();
}

Type withoutDifferentiability(const Type& type) {
  Type inner = mapChildren(type, withoutDifferentiability);
  const auto* function = inner.as<ast::FunctionType>();
  if (function == nullptr) return inner;
  ast::FunctionType plain = *function;
  plain.differentiability.reset();
  plain.escaping = false;
  for (ast::ParameterType& parameter : plain.parameters) parameter.noDerivative = false;
  return plain;
}

// All that tells overloads apart, but for what has to do with differentiation.
std::string erasedSignature(const ast::Lookup& lookup, const DeclRef& function) {
  const ast::Signature& signature = *signatureOf(function.decl());
  ast::FunctionType type{.result = signature.result, .effects = {.async = signature.effects.async}};
  for (const ast::Parameter& parameter : signature.parameters) {
    const bool inout = parameter.type.ownership == ast::Ownership::Inout;
    type.parameters.push_back({.type = parameter.type.type,
                               .ownership = inout ? ast::Ownership::Inout : ast::Ownership::Default,
                               .variadic = parameter.type.variadic});
  }
  std::string text =
      fmt::format("{} {} {}", static_cast<int>(function.decl().modifiers.membership),
                  isProtocolRequirement(lookup, function),
                  syntax::print(withoutDifferentiability(lookup.canonical(type, function))));
  for (const ast::Requirement& each : lookup.requirements(function)) {
    text += fmt::format(", {} {} {}", syntax::print(each.subject), static_cast<int>(each.kind),
                        syntax::print(each.constraint));
  }
  return text;
}

// Whether a struct's memberwise initializer might take the parameters of `function`.
bool mayBeMemberwise(const ast::Lookup& lookup, const Type& type, const DeclRef& function) {
  const DeclRef* nominal = lookup.declaration(type);
  if (lookup.nominalKind(type) != ast::NominalKind::Struct || nominal == nullptr) return false;
  // These may be another type in disguise. The compiler takes a metatype for its instance.
  const auto isDisguised = [](const Type& part) {
    return part.as<ast::MemberType>() != nullptr || part.as<ast::Metatype>() != nullptr ||
           part.as<ast::GenericParameterType>() != nullptr;
  };
  const std::vector<ast::Parameter>& parameters = signatureOf(function.decl())->parameters;
  auto next = parameters.begin();
  for (const ast::Decl& member : *membersOf(nominal->decl())) {
    if (member.as<ast::InitializerDecl>() != nullptr) return false;
    if (!isStored(member) || next == parameters.end()) continue;
    const std::optional<Type>& written = member.as<ast::VariableDecl>()->type;
    const Type wanted = lookup.canonical(next->type.type, function);
    const Type field = written ? lookup.canonical(*written, nominal->child(member)) : wanted;
    if (field == wanted || contains(field, isDisguised) || contains(wanted, isDisguised)) ++next;
  }
  return next == parameters.end();
}

}  // namespace

std::vector<std::uint32_t> overridden(const Court& court, const DeclRef& member,
                                      const ast::OverrideSite& site) {
  const ast::Lookup& lookup = court.subject.lookup;
  const ast::Attribute optOut = ast::OtherAttribute{"@_nonoverride"};
  std::vector<std::uint32_t> found;
  if (accessorsOf(member.decl()) != nullptr ||
      std::ranges::count(member.decl().attributes, optOut) > 0)
    return found;
  if (isProtocolRequirement(lookup, member)) {
    for (std::uint32_t i = 0; i < site.candidates.size(); ++i) {
      if (!isProtocolRequirement(lookup, site.candidates[i])) continue;
      const Match match = compareSignatures(court, site.candidates[i], member, {}, {});
      if (court.values.holds(match.parameters && match.result)) found.push_back(i);
    }
    return found;
  }
  const std::vector<Type> chain = typeAndSuperclasses(lookup, lookup.declaredType(member.parent()));
  std::size_t nearest = chain.size() - 1;
  for (std::uint32_t i = 0; i < site.candidates.size(); ++i) {
    const std::size_t distance = distanceOf(lookup, chain, site.candidates[i]);
    if (distance > nearest) break;
    const Match match = compareSignatures(court, site.candidates[i], member,
                                          lookup.substitutions(chain[distance]), {});
    // An override may narrow the result, so an equal one is only preferred.
    if (court.values.holds(found.empty() ? match.parameters : match.parameters && match.result)) {
      found = {i};
      nearest = distance;
    }
  }
  return found;
}

bool statesConformance(const ast::Lookup& lookup, const DeclRef& body,
                       const ast::WitnessSite& site) {
  const Type protocol = lookup.declaredType(site.requirement.parent());
  const auto among = [&](const std::vector<Type>& list) {
    return std::ranges::count(list, protocol) > 0;
  };
  const Type type = lookup.declaredType(body);
  if (const auto base = lookup.superclass(type); base && among(reachableProtocols(lookup, *base)))
    return false;
  const std::vector<DeclRef> bodies = lookup.conformingBodies(type);
  auto stating = std::ranges::find_if(
      bodies, [&](const DeclRef& each) { return among(lookup.inherited(each)); });
  if (stating == bodies.end()) {
    stating = std::ranges::find_if(
        bodies, [&](const DeclRef& each) { return among(lookup.declaredProtocols(each)); });
  }
  return stating == bodies.end() || *stating == body;
}

std::optional<std::uint32_t> implementation(const Court& court, const DeclRef& body,
                                            const ast::WitnessSite& site) {
  const ast::Lookup& lookup = court.subject.lookup;
  const Type type = lookup.declaredType(body);
  const std::vector<Type> chain = typeAndSuperclasses(lookup, type);
  std::vector<std::uint32_t> matching;
  std::size_t nearest = chain.size();
  bool markedDefault = false;
  for (std::uint32_t i = 0; i < site.candidates.size(); ++i) {
    const DeclRef& candidate = site.candidates[i];
    if (isProtocolRequirement(lookup, candidate)) continue;
    markedDefault |=
        isMarkedDifferentiable(candidate.decl()) &&
        lookup.declaredType(candidate.parent()) == lookup.declaredType(site.requirement.parent());
    const std::size_t distance = distanceOf(lookup, chain, candidate);
    if (distance > nearest) continue;
    const Match match = compareSignatures(court, site.requirement, candidate, {}, type);
    if (!court.values.holds(match.parameters && match.result)) continue;
    matching.push_back(i);
    nearest = distance;
  }
  if (matching.size() != 1) return std::nullopt;
  // A member that lacks the attribute may be passed over for a default that has it.
  if (markedDefault && !isMarkedDifferentiable(site.candidates[matching.front()].decl()))
    return std::nullopt;
  return matching.front();
}

std::optional<std::uint32_t> redeclared(const Court& court, const DeclRef& function,
                                        const ast::OverloadSite& site) {
  std::vector<std::string>& signatures = court.memory.overloadSignatures[&site.candidates.front()];
  const std::string own = erasedSignature(court.subject.lookup, function);
  for (std::uint32_t i = 0; i < site.candidates.size() && site.candidates[i] != function; ++i) {
    if (i == signatures.size())
      signatures.push_back(erasedSignature(court.subject.lookup, site.candidates[i]));
    if (signatures[i] == own) return i;
  }
  return std::nullopt;
}

// Initializers and subscripts have no names to keep them apart from those that cannot be seen.
bool mayHaveImplicitRival(const ast::Lookup& lookup, const DeclRef& function,
                          const ast::OriginalName& original) {
  if (function.owner() == nullptr) return false;
  const Type type = lookup.declaredType(function.parent());
  const bool isLibrary = type.as<ast::LibraryType>() != nullptr;
  // The library's own mostly have no labels.
  if (original.labels && !(isLibrary && std::ranges::all_of(*original.labels, &std::string::empty)))
    return false;
  if (original.name == "subscript")
    return isLibrary && !children(type).empty() && !type.is(ast::Library::Optional);
  return original.name == "init" && (isLibrary || mayBeMemberwise(lookup, type, function));
}

Term isNonEscaping(const Logic& logic, const ast::ConversionSite& site) {
  const auto* function = site.from ? site.from->as<ast::FunctionType>() : nullptr;
  if (!site.parameter || function == nullptr) return logic.truth(false);
  return !logic.truth(function->escaping || site.parameter->escapingAlias) &&
         !logic.constant(site.parameter->ownership).is(ast::Ownership::Inout) &&
         !logic.constant(function->convention).is(ast::Convention::C, ast::Convention::Thin);
}

Term isPlainReference(const Logic& logic, const ast::ConversionSite& site) {
  if (site.function == nullptr) return logic.truth(true);
  const Term curried =
      logic.truth(site.throughType) &&
      logic.constant(site.function->modifiers.membership).is(ast::Membership::Instance) &&
      logic.truth(site.function->as<ast::InitializerDecl>() == nullptr);
  return !curried &&
         !logic.constant(site.function->modifiers.selfAccess).is(ast::SelfAccess::Mutating);
}

void noteRecovery(const Court& court, const ast::Site& site, ast::Outcome& outcome) {
  using enum ast::Diagnostic;
  auto* illegal = std::get_if<ast::Illegal>(&outcome);
  if (illegal == nullptr) return;
  const Logic& logic = court.theory.logic;
  for (ast::Violation& violation : illegal->violations) {
    if (!violation.diagnostic) continue;
    const Term error = logic.constant(*violation.diagnostic);
    const Term misspelt =
        logic.constant(violation.rule).is(ast::Rule::AttrSyntax, ast::Rule::AttrKind) ||
        error.is(diff_params_clause_expected_parameter_unnamed);
    // An empty `where` clause is only noticed in recovering from its missing type.
    const Term unspecified = logic.truth(site.as<ast::TypeSite>() != nullptr) ||
                             (misspelt && !error.is(differentiable_attr_empty_where_clause));
    violation.recovery = static_cast<ast::Recovery>(court.values.value(
        ite(error.is(attr_only_on_parameters), logic.constant(ast::Recovery::SkipsSource),
            ite(unspecified, logic.constant(ast::Recovery::Unspecified),
                logic.constant(ast::Recovery::Clean)))));
  }
}

}  // namespace wrtcheck::spec
