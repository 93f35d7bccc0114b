#include "model/signature/candidates.h"

#include <algorithm>
#include <utility>

#include "model/signature/platform.h"
#include "model/signature/relatives.h"

namespace wrtcheck::ast {
namespace {

std::optional<std::vector<std::string>> labelsOf(const Decl& decl) {
  const Signature* signature = signatureOf(decl);
  if (signature == nullptr) return std::nullopt;
  std::vector<std::string> labels;
  labels.reserve(signature->parameters.size());
  for (const Parameter& parameter : signature->parameters) labels.push_back(parameter.label);
  return labels;
}

std::vector<DeclRef> namesakesIn(const Lookup& lookup, const std::vector<Type>& holders,
                                 const Decl& decl) {
  std::vector<DeclRef> found;
  for (const Type& holder : holders) {
    for (DeclRef& member : lookup.members(holder, decl.name)) {
      if (&member.decl() != &decl && labelsOf(member.decl()) == labelsOf(decl))
        found.push_back(std::move(member));
    }
  }
  return found;
}

template <class Test>
bool anyTypeOf(const Decl& function, Test test) {
  const Signature& signature = *signatureOf(function);
  return test(signature.result) ||
         std::ranges::any_of(signature.parameters,
                             [&](const Parameter& each) { return test(each.type.type); });
}

bool mentionsFunction(const Type& type) {
  return contains(type, [](const Type& part) { return part.as<FunctionType>() != nullptr; });
}

}  // namespace

const Candidates& CandidateFinder::named(const SourceFile& file, const std::optional<Type>& holder,
                                         const std::string& name, const Labels& labels) {
  const auto [answer, isNew] =
      answers_.try_emplace({&file, holder ? lookupKey(*holder) : "", name, labels});
  if (!isNew) return answer->second;
  std::vector<DeclRef> found =
      holder ? visibleMembers(lookup_, *holder, name) : lookup_.globals(name);
  std::erase_if(found, [&](const DeclRef& each) {
    return !isVisibleIn(each, file) || (labels && labelsOf(each.decl()) != labels);
  });
  return answer->second = Candidates(std::move(found));
}

RegistrationSite CandidateFinder::originals(const DeclRef& function,
                                            const RegistrationAttribute& attribute) {
  const OriginalName& original = attribute.original;
  std::optional<Type> holder;
  if (function.owner() != nullptr) holder = lookup_.declaredType(function.parent());
  if (original.base) {
    // `G` in `of: G.f` has no arguments, which only the extension that it stands in can supply.
    const Type base = lookup_.canonical(*original.base, function);
    if (base.as<GenericParameterType>() == nullptr) holder = base;
  }
  const auto isOther = [](const std::string& module) {
    return module != differentiationModule && module != "Swift";
  };
  const bool incomplete = holder ? hasHiddenMembers(lookup_, *holder) || original.name == "init"
                                 : std::ranges::any_of(lookup_.imports(*function.file), isOther) ||
                                       function.path.size() > 1;
  return {&attribute, named(*function.file, holder, original.name, original.labels),
          incomplete || isLibraryFunction(original.name)};
}

std::vector<DeclRef> CandidateFinder::inherited(const DeclRef& member) const {
  if (member.owner() == nullptr) return {};
  const auto* nominal = member.owner()->as<NominalDecl>();
  std::vector<Type> bases;
  if (nominal != nullptr && nominal->kind == NominalKind::Protocol) {
    bases = lookup_.declaredProtocols(member.parent());
  } else if (member.decl().modifiers.isOverride) {
    bases = typeAndSuperclasses(lookup_, lookup_.declaredType(member.parent()));
    bases.erase(bases.begin());
  }
  return namesakesIn(lookup_, bases, member.decl());
}

std::optional<OverrideSite> CandidateFinder::overridden(const DeclRef& member) const {
  std::vector<DeclRef> found = inherited(member);
  if (std::ranges::none_of(found, isMarkedDifferentiable, &DeclRef::decl)) return std::nullopt;
  return OverrideSite{Candidates(std::move(found))};
}

std::vector<WitnessSite> CandidateFinder::witnesses(const DeclRef& body) const {
  std::vector<WitnessSite> sites;
  if (inheritedOf(body.decl())->empty()) return sites;
  const Type type = lookup_.declaredType(body);
  if (lookup_.nominalKind(type) == NominalKind::Protocol) return sites;
  for (const Type& protocol : lookup_.declaredProtocols(body)) {
    const DeclRef& declaration = *lookup_.declaration(protocol);
    for (const Decl& requirement : *membersOf(declaration.decl())) {
      if (!isMarkedDifferentiable(requirement)) continue;
      std::vector<Type> holders = typeAndSuperclasses(lookup_, type);
      for (const Type& each : reachableProtocols(lookup_, type)) holders.push_back(each);
      sites.push_back(
          {declaration.child(requirement), Candidates(namesakesIn(lookup_, holders, requirement))});
    }
  }
  return sites;
}

std::optional<OverloadSite> CandidateFinder::overloads(const DeclRef& function) {
  const Decl& decl = function.decl();
  const bool local = function.path.size() > 1 && function.owner() == nullptr;
  if (local || !anyTypeOf(decl, mentionsFunction)) return std::nullopt;
  std::optional<Type> holder;
  if (function.owner() != nullptr) holder = lookup_.declaredType(function.parent());
  const Candidates& all = named(*function.file, holder, decl.name, labelsOf(decl));
  const bool involved = anyTypeOf(decl, mentionsDifferentiable);
  for (const DeclRef& earlier : all) {
    if (&earlier.decl() == &decl) break;
    if (involved || anyTypeOf(earlier.decl(), mentionsDifferentiable)) return OverloadSite{all};
  }
  return std::nullopt;
}

}  // namespace wrtcheck::ast
