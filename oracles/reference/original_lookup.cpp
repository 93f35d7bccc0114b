#include "oracles/reference/original_lookup.h"

#include <algorithm>
#include <utility>

#include "oracles/reference/declaration.h"
#include "oracles/reference/differentiation.h"
#include "oracles/reference/generic_signature.h"
#include "oracles/reference/standard_library.h"

namespace wrtcheck::reference {
namespace {

using ast::Diagnostic;
using ast::Rule;
using ast::Type;

Type withoutLabels(const Type& type) {
  return type.as<ast::TupleType>() != nullptr ? ast::tupleOf(children(type)) : type;
}

// Source: checkFunctionSignature. Generic parameters correspond by position.
class SignatureMatch {
 public:
  SignatureMatch(const Environment& environment, const ast::DeclRef& place,
                 const Original& original)
      : environment_(environment), place_(place), original_(original) {}

  // Only after matchesTypes, which pairs the generic parameters.
  [[nodiscard]] bool matchesEffects(const Function& expected) const {
    const Function found =
        writtenFunction(environment_.lookup(), original_.place, original_.accessor);
    return found.isMutating() == expected.isMutating() && throwsAlike();
  }

  bool matchesTypes(const Function& expected) {
    const ast::Lookup& lookup = environment_.lookup();
    const Function found = canonicalFunction(lookup, original_.place, original_.accessor);
    return found.parameters.size() == expected.parameters.size() && pairGenericParameters() &&
           std::equal(found.parameters.begin(), found.parameters.end(), expected.parameters.begin(),
                      expected.parameters.end(),
                      [&](const Input& own, const Input& wanted) {
                        return same(own.type, wanted.type);
                      }) &&
           same(withoutLabels(found.result), withoutLabels(expected.result)) && meetsRequirements();
  }

 private:
  bool pairGenericParameters() {
    const auto own = allGenericParameters(environment_.lookup(), original_.place);
    const auto given = allGenericParameters(environment_.lookup(), place_);
    if (own.size() > given.size()) return false;
    for (std::size_t i = 0; i < own.size(); ++i) {
      renaming_.push_back({own[i], ast::GenericParameterType{given[i]}});
    }
    return true;
  }

  [[nodiscard]] bool throwsAlike() const {
    const ast::Decl& decl = original_.place.decl();
    const ast::Accessor* accessor =
        original_.accessor ? findAccessor(decl, *original_.accessor) : nullptr;
    const ast::Effects own = accessor != nullptr  ? accessor->effects
                             : original_.accessor ? ast::Effects{}
                                                  : signatureOf(decl)->effects;
    return same(errorType(own, original_.place),
                errorType(signatureOf(place_.decl())->effects, place_));
  }

  [[nodiscard]] Type errorType(const ast::Effects& effects, const ast::DeclRef& place) const {
    if (effects.thrown) return environment_.lookup().canonical(*effects.thrown, place);
    if (effects.throwing == ast::Throwing::No) return ast::Library::Never;
    return ast::ExistentialType{{ast::Library::Error}};
  }

  [[nodiscard]] bool meetsRequirements() const {
    if (renaming_.empty()) return true;
    const auto demands = environmentOf(environment_.lookup(), original_.place).facts();
    return std::all_of(demands.begin(), demands.end(), [&](const ast::Requirement& demand) {
      return environment_.satisfies({demand.kind, substitute(demand.subject, renaming_),
                                     substitute(demand.constraint, renaming_)});
    });
  }

  [[nodiscard]] bool same(const ast::ParameterType& own, const ast::ParameterType& wanted) const {
    return (own.ownership == ast::Ownership::Inout) ==
               (wanted.ownership == ast::Ownership::Inout) &&
           isEscaping(own) == isEscaping(wanted) && same(own.type, wanted.type);
  }

  static bool isEscaping(const ast::ParameterType& parameter) {
    const auto* closure = parameter.type.as<ast::FunctionType>();
    return closure != nullptr && (closure->escaping || parameter.escapingAlias);
  }

  [[nodiscard]] bool same(const Type& own, const Type& wanted) const {
    return environment_.satisfies(sameType(substitute(own, renaming_), wanted));
  }

  const Environment& environment_;
  const ast::DeclRef& place_;
  const Original& original_;
  std::vector<ast::Substitution> renaming_;
};

// None if the declaration has no such accessor, or is nothing that can be differentiated.
std::optional<Original> asOriginal(const ast::DeclRef& candidate,
                                   std::optional<ast::AccessorKind> accessor) {
  const ast::Decl& decl = candidate.decl();
  if (!isStorage(decl)) {
    if (accessor || signatureOf(decl) == nullptr) return std::nullopt;
    return Original{candidate};
  }
  if (accessor == ast::AccessorKind::Set && !isSettable(decl)) return std::nullopt;
  return Original{candidate, accessor.value_or(ast::AccessorKind::Get)};
}

// Whether the parameters could be some of a struct's stored properties, in their order.
bool fitsMemberwiseInitializer(const ast::Lookup& lookup, const ast::DeclRef& type,
                               const Function& expected) {
  const auto isExact = [](const Type& whole) {
    return !contains(whole, [](const Type& part) {
      return part.as<ast::GenericParameterType>() != nullptr ||
             part.as<ast::MemberType>() != nullptr || part.as<ast::Metatype>() != nullptr;
    });
  };
  if (std::ranges::any_of(*membersOf(type.decl()),
                          [](const ast::Decl& member) { return member.name == "init"; })) {
    return false;
  }
  std::size_t taken = 0;
  for (const ast::Decl& member : *membersOf(type.decl())) {
    if (taken == expected.parameters.size()) break;
    if (!isStored(member)) continue;
    const Type& wanted = expected.parameters[taken].type.type;
    const Type field =
        lookup.canonical(member.as<ast::VariableDecl>()->type.value_or(wanted), type);
    if (field == wanted || !isExact(field) || !isExact(wanted)) ++taken;
  }
  return taken == expected.parameters.size();
}

// `implicit-originals`
bool hasImplicitRival(const ast::Lookup& lookup, const ast::DeclRef& place,
                      const ast::OriginalName& name, const Function& expected) {
  if (place.owner() == nullptr || (name.name != "init" && name.name != "subscript")) return false;
  const Type owner = lookup.declaredType(place.parent());
  if (const auto* library = owner.as<ast::LibraryType>()) {
    const bool isIndexed = !library->arguments.empty() && library->name != ast::Library::Optional;
    const bool labelled = name.labels && !std::ranges::all_of(*name.labels, &std::string::empty);
    return !labelled && (name.name == "init" || isIndexed);
  }
  return name.name == "init" && !name.labels &&
         lookup.nominalKind(owner) == ast::NominalKind::Struct &&
         fitsMemberwiseInitializer(lookup, *lookup.declaration(owner), expected);
}

}  // namespace

std::variant<Original, ast::Illegal> findOriginal(const Environment& environment,
                                                  const ast::DeclRef& place,
                                                  const ast::RegistrationSite& site,
                                                  const Function& expected) {
  const bool isDerivative = site.attribute->kind == ast::RegistrationAttribute::Kind::Derivative;
  if (hasImplicitRival(environment.lookup(), place, site.attribute->original, expected))
    throw Undecidable("an original that is not written may match too");
  std::vector<Original> valid;
  bool shadowsImports = false;
  for (const ast::DeclRef& candidate : site.candidates) {
    if (isDerivative && isRequirement(candidate)) continue;
    if (!inSameType(environment.lookup(), place, candidate)) continue;
    std::optional<Original> original = asOriginal(candidate, site.attribute->original.accessor);
    if (!original) continue;
    SignatureMatch match(environment, place, *original);
    if (!match.matchesTypes(expected)) continue;
    shadowsImports = true;
    if (match.matchesEffects(expected)) valid.push_back(std::move(*original));
  }
  if (valid.size() == 1) return std::move(valid.front());
  if (!valid.empty()) {
    return broken(Rule::DerivLookup, Diagnostic::autodiff_attr_original_decl_ambiguous);
  }
  if (site.mayBeImported && !shadowsImports) {
    throw Undecidable("the original '" + site.attribute->original.name + "' cannot be seen");
  }
  return broken(Rule::DerivLookup, site.candidates.empty()
                                       ? Diagnostic::cannot_find_in_scope
                                       : Diagnostic::autodiff_attr_original_decl_none_valid);
}

}  // namespace wrtcheck::reference
