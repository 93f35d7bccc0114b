#include "oracles/reference/member_matching.h"

#include <algorithm>
#include <utility>

#include "model/signature/relatives.h"
#include "oracles/reference/conformance.h"
#include "oracles/reference/declaration.h"
#include "oracles/reference/generic_signature.h"
#include "oracles/reference/standard_library.h"

namespace wrtcheck::reference {
namespace {

using ast::DeclRef;
using ast::Type;

bool isPassedAlike(const ast::ParameterType& left, const ast::ParameterType& right) {
  return (left.ownership == ast::Ownership::Inout) == (right.ownership == ast::Ownership::Inout) &&
         left.variadic == right.variadic;
}

template <class Same>
bool haveSameParameters(const ast::Decl& left, const ast::Decl& right, Same same) {
  if (signatureOf(left) == nullptr) return true;
  return std::ranges::equal(signatureOf(left)->parameters, signatureOf(right)->parameters,
                            [&](const ast::Parameter& one, const ast::Parameter& other) {
                              return isPassedAlike(one.type, other.type) &&
                                     same(one.type.type, other.type.type);
                            });
}

bool isMemberOf(const ast::Lookup& lookup, const DeclRef& member, const Type& type) {
  return lookupKey(lookup.declaredType(member.parent())) == lookupKey(type);
}

// Whether `member` can stand for `base`, whose generic parameters have the given arguments.
class MemberMatch {
 public:
  MemberMatch(const ast::Lookup& lookup, const DeclRef& base, const DeclRef& member,
              std::vector<ast::Substitution> arguments)
      : lookup_(lookup), base_(base), member_(member), arguments_(std::move(arguments)) {
    for (const ast::Substitution& each : arguments_) {
      if (each.parameter == ast::selfParameter) self_.push_back(each);
    }
    comparable_ = base.decl().node.index() == member.decl().node.index() &&
                  isCalledOnType(base.decl()) == isCalledOnType(member.decl());
    if (!comparable_ || signatureOf(base.decl()) == nullptr) return;
    const auto& from = signatureOf(base.decl())->generics.parameters;
    const auto& to = signatureOf(member.decl())->generics.parameters;
    comparable_ = from.size() == to.size();
    for (std::size_t i = 0; comparable_ && i < from.size(); ++i)
      arguments_.push_back({from[i].name, ast::GenericParameterType{to[i].name}});
  }

  [[nodiscard]] bool inParameters() const {
    return comparable_ && haveSameParameters(base_.decl(), member_.decl(),
                                             [&](const Type& wanted, const Type& own) {
                                               return same(wanted, own);
                                             });
  }

  [[nodiscard]] bool inFull() const {
    if (!inParameters()) return false;
    const auto* variable = member_.decl().as<ast::VariableDecl>();
    return (variable != nullptr && !variable->type) ||
           same(writtenResult(base_.decl()), writtenResult(member_.decl()));
  }

 private:
  [[nodiscard]] bool same(const Type& wanted, const Type& own) const {
    const Type canonical = lookup_.canonical(wanted, base_);
    const bool leftToInference = contains(canonical, [](const Type& part) {
      const auto* member = part.as<ast::MemberType>();
      const auto* root = member != nullptr ? member->base.as<ast::GenericParameterType>() : nullptr;
      return root != nullptr && root->name == ast::selfParameter;
    });
    const Type left = substitute(canonical, arguments_);
    const Type right = substitute(lookup_.canonical(own, member_), self_);
    return leftToInference || left == right ||
           environmentOf(lookup_, member_).satisfies(sameType(left, right));
  }

  const ast::Lookup& lookup_;
  const DeclRef& base_;
  const DeclRef& member_;
  std::vector<ast::Substitution> arguments_;
  std::vector<ast::Substitution> self_;
  bool comparable_ = false;
};

template <class Test>
std::vector<std::uint32_t> positionsOf(const ast::Candidates& candidates, Test test) {
  std::vector<std::uint32_t> positions;
  for (std::uint32_t i = 0; i < candidates.size(); ++i) {
    if (test(candidates[i])) positions.push_back(i);
  }
  return positions;
}

bool differOnlyInDifferentiability(const Type& left, const Type& right) {
  const auto outerPart = [](const Type& type) {
    Type outer = mapChildren(type, [](const Type&) { return Type(); });
    if (outer.as<ast::FunctionType>() == nullptr) return outer;
    ast::FunctionType function = *outer.as<ast::FunctionType>();
    function.differentiability = std::nullopt;
    function.escaping = false;
    for (ast::ParameterType& parameter : function.parameters) parameter.noDerivative = false;
    return Type(std::move(function));
  };
  return outerPart(left) == outerPart(right) &&
         std::ranges::equal(children(left), children(right), differOnlyInDifferentiability);
}

}  // namespace

std::vector<std::uint32_t> findOverridden(const ast::Lookup& lookup, const DeclRef& member,
                                          const ast::OverrideSite& site) {
  const auto optsOut = [](const ast::Attribute& attribute) {
    const auto* other = std::get_if<ast::OtherAttribute>(&attribute);
    return other != nullptr && other->text == "@_nonoverride";
  };
  if (isStorage(member.decl()) || std::ranges::any_of(member.decl().attributes, optsOut)) return {};
  if (isRequirement(member)) {
    return positionsOf(site.candidates, [&](const DeclRef& base) {
      return isRequirement(base) && MemberMatch(lookup, base, member, {}).inFull();
    });
  }
  for (const Type& ancestor : classChain(lookup, lookup.declaredType(member.parent()))) {
    const auto matchOf = [&](const DeclRef& base) {
      return MemberMatch(lookup, base, member, lookup.substitutions(ancestor));
    };
    const std::vector<std::uint32_t> found = positionsOf(site.candidates, [&](const DeclRef& base) {
      return isMemberOf(lookup, base, ancestor) && matchOf(base).inParameters();
    });
    if (found.empty()) continue;
    // Results are covariant, so they only choose among several.
    const auto exact = std::find_if(found.begin() + 1, found.end(), [&](std::uint32_t position) {
      return matchOf(site.candidates[position]).inFull();
    });
    return {exact != found.end() ? *exact : found.front()};
  }
  return {};
}

bool ownsConformance(const ast::Lookup& lookup, const DeclRef& body, const ast::WitnessSite& site) {
  const Type type = lookup.declaredType(body);
  if (type.as<ast::UnknownType>() != nullptr) return true;
  const Type protocol = lookup.declaredType(site.requirement.parent());
  const std::optional<Type> superclass = lookup.superclass(type);
  if (superclass && findConformance(lookup, *superclass, protocol)) return false;
  const std::optional<Conformance> found = findConformance(lookup, type, protocol);
  return !found || found->body == body;
}

std::uint32_t findWitness(const ast::Lookup& lookup, const DeclRef& body,
                          const ast::WitnessSite& site) {
  const Type type = lookup.declaredType(body);
  const auto fits = [&](const DeclRef& member) {
    return !isRequirement(member) &&
           MemberMatch(lookup, site.requirement, member, {{std::string(ast::selfParameter), type}})
               .inFull();
  };
  std::vector<std::uint32_t> found;
  for (const Type& ancestor : classChain(lookup, type)) {
    found = positionsOf(site.candidates, [&](const DeclRef& member) {
      return isMemberOf(lookup, member, ancestor) && fits(member);
    });
    if (!found.empty()) break;
  }
  if (found.empty()) found = positionsOf(site.candidates, fits);
  const auto isMarkedDefault = [&](const DeclRef& member) {
    return !isRequirement(member) && inSameType(lookup, member, site.requirement) &&
           isMarkedDifferentiable(member.decl());
  };
  if (found.size() != 1 || (!isMarkedDifferentiable(site.candidates[found.front()].decl()) &&
                            std::ranges::any_of(site.candidates, isMarkedDefault))) {
    throw Undecidable("no single member plainly implements the requirement");
  }
  return found.front();
}

std::optional<std::uint32_t> findEarlierOverload(const ast::Lookup& lookup, const DeclRef& function,
                                                 const ast::OverloadSite& site) {
  const ast::Decl& own = function.decl();
  for (std::uint32_t i = 0; i < site.candidates.size() && site.candidates[i] != function; ++i) {
    const DeclRef& earlier = site.candidates[i];
    const auto same = [&](const Type& theirs, const Type& ours) {
      return differOnlyInDifferentiability(lookup.canonical(theirs, earlier),
                                           lookup.canonical(ours, function));
    };
    if (earlier.decl().modifiers.membership == own.modifiers.membership &&
        isRequirement(earlier) == isRequirement(function) &&
        signatureOf(earlier.decl())->effects.async == signatureOf(own)->effects.async &&
        haveSameParameters(earlier.decl(), own, same) &&
        same(writtenResult(earlier.decl()), writtenResult(own)) &&
        lookup.requirements(earlier) == lookup.requirements(function)) {
      return i;
    }
  }
  return std::nullopt;
}

}  // namespace wrtcheck::reference
