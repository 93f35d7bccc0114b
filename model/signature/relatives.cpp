#include "model/signature/relatives.h"

#include <algorithm>
#include <cctype>
#include <iterator>
#include <utility>

namespace wrtcheck::ast {
namespace {

// `type` and its superclasses, nearest first. The limit ends circular inheritance.
std::vector<Type> lineage(const Lookup& lookup, const Type& type) {
  constexpr std::size_t maxDepth = 256;
  std::vector<Type> chain{type};
  while (chain.size() < maxDepth) {
    const std::optional<Type> next = lookup.superclass(chain.back());
    if (!next || lookup.declaration(*next) == lookup.declaration(type)) break;
    chain.push_back(*next);
  }
  return chain;
}

bool isSelfMember(const Type& type) {
  const auto* member = type.as<MemberType>();
  return member != nullptr && member->base == GenericParameterType{std::string(selfParameter)};
}

// Compares the declaration `base`, as a subtype or conforming type sees it, with `other`.
class SignatureMatch {
 public:
  SignatureMatch(const Lookup& lookup, const DeclRef& base, const DeclRef& other,
                 std::vector<Substitution> substitutions)
      : lookup_(lookup), base_(base), other_(other), substitutions_(std::move(substitutions)) {}

  bool parameters() {
    if (base_.decl().node.index() != other_.decl().node.index() ||
        fullName(base_.decl()) != fullName(other_.decl()) || isStatic(base_) != isStatic(other_)) {
      return false;
    }
    const Signature* left = signatureOf(base_.decl());
    const Signature* right = signatureOf(other_.decl());
    if (left == nullptr) return true;
    const auto& generics = left->generics.parameters;
    if (generics.size() != right->generics.parameters.size()) return false;
    for (std::size_t i = 0; i < generics.size(); ++i) {
      substitutions_.push_back(
          {generics[i].name, GenericParameterType{right->generics.parameters[i].name}});
    }
    return std::equal(
        left->parameters.begin(), left->parameters.end(), right->parameters.begin(),
        [&](const Parameter& a, const Parameter& b) {
          return (a.type.ownership == Ownership::Inout) == (b.type.ownership == Ownership::Inout) &&
                 a.type.variadic == b.type.variadic && types(a.type.type, b.type.type);
        });
  }

  // Only after parameters(), which pairs the generic parameters.
  [[nodiscard]] bool results() const {
    if (const Signature* left = signatureOf(base_.decl()))
      return types(left->result, signatureOf(other_.decl())->result);
    const auto* left = base_.decl().as<VariableDecl>();
    const auto* right = other_.decl().as<VariableDecl>();
    return left != nullptr && (!left->type || !right->type || types(*left->type, *right->type));
  }

 private:
  static bool isStatic(const DeclRef& ref) {
    return ref.decl().modifiers.membership != Membership::Instance;
  }

  [[nodiscard]] bool types(const Type& left, const Type& right) const {
    const Type wanted = lookup_.canonical(left, base_);
    // An associated type is inferred from the witness, so anything fits it.
    return contains(wanted, isSelfMember) ||
           substitute(wanted, substitutions_) ==
               substitute(lookup_.canonical(right, other_), selfOnly());
  }

  // A default implementation speaks of `Self` as the requirement does.
  [[nodiscard]] std::vector<Substitution> selfOnly() const {
    std::vector<Substitution> self;
    std::copy_if(substitutions_.begin(), substitutions_.end(), std::back_inserter(self),
                 [](const Substitution& each) { return each.parameter == selfParameter; });
    return self;
  }

  const Lookup& lookup_;
  const DeclRef& base_;
  const DeclRef& other_;
  std::vector<Substitution> substitutions_;
};

bool isRequirement(const DeclRef& member) {
  const auto* nominal = member.owner() != nullptr ? member.owner()->as<NominalDecl>() : nullptr;
  return nominal != nullptr && nominal->kind == NominalKind::Protocol;
}

std::vector<Type> protocolsOf(const Lookup& lookup, const Type& type) {
  std::vector<Type> all;
  for (const Type& ancestor : lineage(lookup, type)) {
    for (const DeclRef& body : lookup.bodies(ancestor)) {
      for (const Type& protocol : lookup.declaredProtocols(body)) {
        if (std::find(all.begin(), all.end(), protocol) == all.end()) all.push_back(protocol);
      }
    }
  }
  return all;
}

std::optional<DeclRef> findWitness(const Lookup& lookup, const Type& type,
                                   const DeclRef& requirement) {
  std::vector<std::vector<Type>> tiers;
  for (const Type& ancestor : lineage(lookup, type)) tiers.push_back({ancestor});
  tiers.push_back(protocolsOf(lookup, type));
  for (const std::vector<Type>& tier : tiers) {
    std::vector<DeclRef> matching;
    for (const Type& holder : tier) {
      for (const DeclRef& member : lookup.members(holder, requirement.decl().name)) {
        SignatureMatch match(lookup, requirement, member, {{std::string(selfParameter), type}});
        if (!isRequirement(member) && match.parameters() && match.results())
          matching.push_back(member);
      }
    }
    if (matching.size() == 1) return matching.front();
    if (!matching.empty()) break;
  }
  return std::nullopt;
}

// A conformance belongs to the body that names it, else to the first that implies it.
bool ownsConformance(const Lookup& lookup, const DeclRef& body, const Type& protocol) {
  const auto among = [&](const std::vector<Type>& list) {
    return std::find(list.begin(), list.end(), protocol) != list.end();
  };
  const Type type = lookup.declaredType(body);
  if (const auto base = lookup.superclass(type); base && among(protocolsOf(lookup, *base)))
    return false;
  const std::vector<DeclRef> bodies = lookup.bodies(type);
  auto owner = std::find_if(bodies.begin(), bodies.end(),
                            [&](const DeclRef& each) { return among(lookup.inherited(each)); });
  if (owner == bodies.end()) {
    owner = std::find_if(bodies.begin(), bodies.end(), [&](const DeclRef& each) {
      return among(lookup.declaredProtocols(each));
    });
  }
  return owner == bodies.end() || *owner == body;
}

Type withoutDifferentiability(const Type& type) {
  Type inner = mapChildren(type, withoutDifferentiability);
  const auto* function = inner.as<FunctionType>();
  if (function == nullptr) return inner;
  FunctionType plain = *function;
  plain.differentiability.reset();
  plain.escaping = false;
  for (ParameterType& parameter : plain.parameters) parameter.noDerivative = false;
  return plain;
}

Type erasedType(const Lookup& lookup, const DeclRef& function) {
  const Signature& signature = *signatureOf(function.decl());
  FunctionType type{.result = signature.result, .effects = {.async = signature.effects.async}};
  for (const Parameter& parameter : signature.parameters) {
    const bool inout = parameter.type.ownership == Ownership::Inout;
    type.parameters.push_back({.type = parameter.type.type,
                               .ownership = inout ? Ownership::Inout : Ownership::Default,
                               .variadic = parameter.type.variadic});
  }
  return withoutDifferentiability(lookup.canonical(type, function));
}

bool hasLabels(const Decl& decl, const std::vector<std::string>& labels) {
  const Signature* signature = signatureOf(decl);
  return signature != nullptr &&
         std::equal(labels.begin(), labels.end(), signature->parameters.begin(),
                    signature->parameters.end(),
                    [](const std::string& label, const Parameter& parameter) {
                      return label == parameter.label;
                    });
}

// Whether a struct's memberwise initializer might take the parameters of `function`.
bool mayBeMemberwise(const Lookup& lookup, const Type& type, const DeclRef& function) {
  const DeclRef* nominal = lookup.declaration(type);
  const Signature* signature = signatureOf(function.decl());
  if (lookup.nominalKind(type) != NominalKind::Struct || nominal == nullptr || signature == nullptr)
    return false;
  auto next = signature->parameters.begin();
  for (const Decl& member : *membersOf(nominal->decl())) {
    if (member.as<InitializerDecl>() != nullptr) return false;
    if (!isStored(member) || next == signature->parameters.end()) continue;
    const std::optional<Type>& written = member.as<VariableDecl>()->type;
    const Type wanted = lookup.canonical(next->type.type, function);
    // These may be another type in disguise. The compiler takes a metatype for its instance.
    const auto isDisguised = [](const Type& part) {
      return part.as<MemberType>() != nullptr || part.as<GenericParameterType>() != nullptr ||
             part.as<Metatype>() != nullptr;
    };
    const Type field = written ? lookup.canonical(*written, nominal->child(member)) : wanted;
    if (field == wanted || contains(field, isDisguised) || contains(wanted, isDisguised)) ++next;
  }
  return next == signature->parameters.end();
}

// Initializers and subscripts have no names to keep them apart from those that cannot be seen.
bool mayHaveHiddenRival(const Lookup& lookup, const Type& type, const std::string& name,
                        const DeclRef& function) {
  const bool isLibrary = type.as<LibraryType>() != nullptr;
  if (name == "subscript")
    return isLibrary && !children(type).empty() && !type.is(Library::Optional);
  return name == "init" && (isLibrary || mayBeMemberwise(lookup, type, function));
}

bool importsOthers(const SourceFile& file) {
  return std::any_of(file.declarations.begin(), file.declarations.end(), [](const Decl& decl) {
    return decl.as<ImportDecl>() != nullptr && decl.name != differentiationModule &&
           decl.name != "Swift";
  });
}

// The global functions of the standard library that have a derivative worth registering.
bool isLibraryFunction(const std::string& name) {
  const auto first = static_cast<unsigned char>(name.empty() ? 'a' : name.front());
  return (std::ispunct(first) != 0 && first != '_') || name == "abs" || name == "min" ||
         name == "max" || name == "swap";
}

}  // namespace

bool isMarkedDifferentiable(const Decl& decl) {
  if (!differentiableAttributes(decl.attributes).empty()) return true;
  const auto* accessors = accessorsOf(decl);
  return accessors != nullptr &&
         std::any_of(accessors->begin(), accessors->end(), [](const Accessor& each) {
           return !differentiableAttributes(each.attributes).empty();
         });
}

std::vector<DeclRef> findOverridden(const Lookup& lookup, const DeclRef& member) {
  std::vector<DeclRef> found;
  const std::vector<Attribute>& attributes = member.decl().attributes;
  if (std::count(attributes.begin(), attributes.end(), Attribute(OtherAttribute{"@_nonoverride"})) >
      0)
    return found;
  if (isRequirement(member)) {
    for (const Type& protocol : lookup.declaredProtocols(member.parent())) {
      for (const DeclRef& base : lookup.members(protocol, member.decl().name)) {
        SignatureMatch match(lookup, base, member, {});
        if (base != member && isRequirement(base) && match.parameters() && match.results())
          found.push_back(base);
      }
    }
    return found;
  }
  if (!member.decl().modifiers.isOverride || member.owner() == nullptr) return found;
  const std::vector<Type> chain = lineage(lookup, lookup.declaredType(member.parent()));
  for (std::size_t i = 1; i < chain.size() && found.empty(); ++i) {
    for (const DeclRef& base : lookup.members(chain[i], member.decl().name)) {
      SignatureMatch match(lookup, base, member, lookup.substitutions(chain[i]));
      // An override may narrow the result, so an equal one is only preferred.
      if (match.parameters() && (found.empty() || match.results())) found = {base};
    }
  }
  return found;
}

std::vector<WitnessSite> findWitnesses(const Lookup& lookup, const DeclRef& body) {
  std::vector<WitnessSite> sites;
  if (inheritedOf(body.decl())->empty()) return sites;
  const Type type = lookup.declaredType(body);
  if (lookup.nominalKind(type) == NominalKind::Protocol) return sites;
  for (const Type& protocol : lookup.declaredProtocols(body)) {
    const DeclRef& declaration = *lookup.declaration(protocol);
    for (const Decl& requirement : *membersOf(declaration.decl())) {
      if (!isMarkedDifferentiable(requirement) || !ownsConformance(lookup, body, protocol))
        continue;
      const DeclRef ref = declaration.child(requirement);
      std::optional<DeclRef> witness = findWitness(lookup, type, ref);
      // A member that lacks the attribute may be passed over for a default that has it.
      for (const DeclRef& rival : lookup.members(protocol, requirement.name)) {
        if (witness && !isMarkedDifferentiable(witness->decl()) && !isRequirement(rival) &&
            isMarkedDifferentiable(rival.decl()))
          witness.reset();
      }
      sites.push_back({ref, std::move(witness)});
    }
  }
  return sites;
}

std::optional<DeclRef> findEarlierOverload(const Lookup& lookup, const DeclRef& function) {
  const Decl& decl = function.decl();
  if (function.path.size() > 1 && function.owner() == nullptr) return std::nullopt;
  const std::vector<DeclRef> siblings =
      function.owner() != nullptr
          ? lookup.members(lookup.declaredType(function.parent()), decl.name)
          : lookup.globals(decl.name);
  for (const DeclRef& sibling : siblings) {
    if (sibling == function) break;
    if (sibling.decl().node.index() == decl.node.index() &&
        fullName(sibling.decl()) == fullName(decl) &&
        sibling.decl().modifiers.membership == decl.modifiers.membership &&
        isRequirement(sibling) == isRequirement(function) &&
        erasedType(lookup, sibling) == erasedType(lookup, function) &&
        lookup.requirements(sibling) == lookup.requirements(function)) {
      return sibling;
    }
  }
  return std::nullopt;
}

RegistrationSite findOriginals(const Lookup& lookup, const DeclRef& function,
                               const RegistrationAttribute& attribute) {
  const OriginalName& original = attribute.original;
  RegistrationSite site{&attribute};
  std::optional<Type> holder;
  if (function.owner() != nullptr) holder = lookup.declaredType(function.parent());
  if (original.base) {
    // `G` in `of: G.f` has no arguments, which only the extension that it stands in can supply.
    const Type base = lookup.canonical(*original.base, function);
    if (base.as<GenericParameterType>() == nullptr) holder = base;
  }
  if (holder) {
    site.candidates = visibleMembers(lookup, *holder, original.name);
    site.mayBeImported = hasHiddenMembers(lookup, *holder) || isLibraryFunction(original.name) ||
                         original.name == "init";
  } else {
    site.candidates = lookup.globals(original.name);
    site.mayBeImported = importsOthers(*function.file) || isLibraryFunction(original.name) ||
                         function.path.size() > 1;
  }
  if (original.labels) {
    std::erase_if(site.candidates,
                  [&](const DeclRef& each) { return !hasLabels(each.decl(), *original.labels); });
  }
  // The library's own initializers mostly have no labels.
  const bool toldApart =
      original.labels && !(holder && holder->as<LibraryType>() != nullptr &&
                           std::ranges::all_of(*original.labels, &std::string::empty));
  if (!toldApart && holder && mayHaveHiddenRival(lookup, *holder, original.name, function)) {
    // Whether a written one is the only match is then not for lookup to say.
    site.candidates.clear();
  }
  return site;
}

std::vector<DeclRef> visibleMembers(const Lookup& lookup, const Type& type, std::string_view name) {
  std::vector<DeclRef> found;
  for (const Type& ancestor : lineage(lookup, type)) {
    found = lookup.members(ancestor, name);
    if (!found.empty()) return found;
  }
  for (const Type& protocol : protocolsOf(lookup, type)) {
    for (const DeclRef& member : lookup.members(protocol, name)) found.push_back(member);
  }
  return found;
}

bool hasHiddenMembers(const Lookup& lookup, const Type& type) {
  for (const Type& ancestor : lineage(lookup, type)) {
    if (lookup.declaration(ancestor) == nullptr) return true;
    for (const DeclRef& body : lookup.bodies(ancestor)) {
      for (const Type& entry : lookup.inherited(body)) {
        if (entry.as<UnknownType>() != nullptr) return true;
      }
    }
  }
  return false;
}

}  // namespace wrtcheck::ast
