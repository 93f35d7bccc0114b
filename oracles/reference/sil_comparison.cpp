#include "oracles/reference/sil_comparison.h"

#include <algorithm>
#include <array>
#include <string>

#include "oracles/reference/conformance.h"
#include "oracles/reference/generic_signature.h"

namespace wrtcheck::reference {
namespace {

using ast::Requirement;
using ast::Type;

// SIL calls a generic parameter by its depth and its position.
std::vector<ast::Substitution> silGenericNames(const ast::Lookup& lookup,
                                               const ast::DeclRef& place) {
  std::vector<ast::DeclRef> contexts{place};
  for (ast::DeclRef inner = place; inner.owner() != nullptr;) {
    const ast::DeclRef* nominal = lookup.declaration(lookup.declaredType(inner.parent()));
    inner = nominal != nullptr ? *nominal : inner.parent();
    contexts.insert(contexts.begin(), inner);
  }
  std::vector<ast::Substitution> names;
  std::size_t depth = 0;
  for (const ast::DeclRef& context : contexts) {
    const std::vector<std::string> visible = allGenericParameters(lookup, context);
    const std::size_t outer = names.size();
    for (std::size_t i = outer; i < visible.size(); ++i) {
      names.push_back({"τ_" + std::to_string(depth) + "_" + std::to_string(i - outer),
                       ast::GenericParameterType{visible[i]}});
    }
    if (names.size() > outer) ++depth;
  }
  return names;
}

class SilComparison {
 public:
  SilComparison(const ast::Lookup& lookup, const ast::Site& site)
      : lookup_(lookup),
        environment_(
            environmentOf(lookup, site.place, *std::get<ast::AttributeSite>(site.node).attribute)),
        generics_(silGenericNames(lookup, site.place)) {}

  [[nodiscard]] std::optional<SilDifference> run(const SilDerivativeType& lowered,
                                                 const SilDerivativeType& read) const {
    if (lowered.representation != read.representation) return SilDifference::Representation;
    if (!sameRequirements(lowered.requirements, read.requirements)) {
      return SilDifference::GenericSignature;
    }
    if (compare(lowered.original, read.original)) return SilDifference::Original;
    return compare(lowered.linearMap, read.linearMap);
  }

 private:
  [[nodiscard]] Type resolve(const Type& read) const {
    if (read.as<ast::GenericParameterType>() != nullptr) return substitute(read, generics_);
    Type type = mapChildren(read, [&](const Type& child) { return resolve(child); });
    const auto* named = type.as<ast::DeclaredType>();
    if (named == nullptr) return type;
    if (named->parent && named->arguments.empty()) {
      return ast::MemberType{*named->parent, named->name};
    }
    if (lookup_.declaration(type) != nullptr) return type;
    const std::optional<ast::Library> library = ast::libraryNamed(named->name);
    if (!library) throw Undecidable("SIL names a type that the case does not have");
    return ast::LibraryType{*library, named->arguments};
  }

  [[nodiscard]] bool sameRequirements(const std::vector<Requirement>& lowered,
                                      const std::vector<Requirement>& read) const {
    // A signature whose parameters are all concrete is left out.
    const auto isConcrete = [&](const ast::Substitution& parameter) {
      return !isTypeParameter(environment_.reduce(parameter.replacement));
    };
    if (read.empty() && std::all_of(generics_.begin(), generics_.end(), isConcrete)) return true;
    std::vector<Requirement> theirs;
    for (const Requirement& each : read) {
      theirs.push_back({each.kind, resolve(each.subject), resolve(each.constraint)});
      requireKnown(theirs.back().constraint);
    }
    Environment stated(lookup_);
    stated.assume(theirs);
    const auto implies = [](const Environment& premises, const std::vector<Requirement>& claims) {
      return std::all_of(claims.begin(), claims.end(),
                         [&](const Requirement& claim) { return premises.satisfies(claim); });
    };
    return implies(environment_, theirs) && implies(stated, lowered);
  }

  [[nodiscard]] bool sameSpelledType(const Type& lowered, const Type& read) const {
    return agree(lowered, environment_.reduce(resolve(read)));
  }

  [[nodiscard]] bool agree(const Type& lowered, const Type& read) const {
    if (isSpelledForeign(lowered))
      return read.as<ast::UnknownType>() != nullptr || isSpelledForeign(read);
    if (read.as<ast::UnknownType>() != nullptr) requireKnown(read);
    const auto shell = [](const Type& type) {
      return mapChildren(type, [](const Type&) { return Type(); });
    };
    const std::vector<Type> ours = children(lowered);
    const std::vector<Type> theirs = children(read);
    return shell(lowered) == shell(read) &&
           std::equal(ours.begin(), ours.end(), theirs.begin(),
                      [&](const Type& one, const Type& other) { return agree(one, other); });
  }

  [[nodiscard]] bool isSpelledForeign(const Type& type) const {
    return type.as<ast::FunctionType>() != nullptr || type.as<ast::Metatype>() != nullptr ||
           type.as<ast::ExistentialType>() != nullptr ||
           lookup_.nominalKind(type) == ast::NominalKind::Protocol;
  }

  [[nodiscard]] std::optional<SilDifference> compare(const SilSignature& lowered,
                                                     const SilSignature& read) const {
    if (lowered.parameters.size() != read.parameters.size() ||
        lowered.results.size() != read.results.size() ||
        lowered.error.has_value() != read.error.has_value()) {
      return SilDifference::LinearMapArity;
    }
    const auto everyPair = [&](const auto& test) {
      return std::equal(lowered.parameters.begin(), lowered.parameters.end(),
                        read.parameters.begin(), test) &&
             std::equal(lowered.results.begin(), lowered.results.end(), read.results.begin(), test);
    };
    const auto sameType = [&](const SilValue& one, const SilValue& other) {
      return sameSpelledType(one.type, other.type);
    };
    const auto samePassing = [](const SilValue& one, const SilValue& other) {
      return one.passing == other.passing;
    };
    if (!everyPair(sameType) || (lowered.error && !sameSpelledType(*lowered.error, *read.error))) {
      return SilDifference::LinearMapTypes;
    }
    if (!everyPair(samePassing) || lowered.async != read.async) {
      return SilDifference::LinearMapConventions;
    }
    return std::nullopt;
  }

  const ast::Lookup& lookup_;
  Environment environment_;
  std::vector<ast::Substitution> generics_;
};

}  // namespace

std::string_view name(SilDifference difference) {
  constexpr auto names = std::to_array<std::string_view>(
      {"calling convention", "generic signature", "original's parameters and results",
       "arity of the linear map", "types of the linear map", "conventions of the linear map"});
  return names.at(static_cast<std::size_t>(difference));
}

std::optional<SilDifference> compareSil(const ast::Lookup& lookup, const ast::Site& site,
                                        const SilDerivativeType& lowered,
                                        const SilDerivativeType& read) {
  return SilComparison(lookup, site).run(lowered, read);
}

}  // namespace wrtcheck::reference
