#include "oracles/reference/checker.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "oracles/reference/attribute_check.h"
#include "oracles/reference/conversion_check.h"
#include "oracles/reference/declaration.h"
#include "oracles/reference/derivative_check.h"
#include "oracles/reference/differentiation.h"
#include "oracles/reference/function_type_check.h"
#include "oracles/reference/inheritance_check.h"
#include "oracles/reference/member_matching.h"
#include "oracles/reference/transpose_check.h"

namespace wrtcheck::reference {
namespace {

using ast::Diagnostic;
using ast::Outcome;
using ast::Rule;
using ast::Site;
using ast::Type;

// By identity: equal types at two places of a signature are two sites.
bool isWrittenIn(const Type& part, const Type& whole) {
  return contains(whole, [&](const Type& each) { return &each.node() == &part.node(); });
}

bool isPartOfSignature(const ast::TypeSite& site, const ast::Decl& decl) {
  const auto* variable = decl.as<ast::VariableDecl>();
  return site.inSignature ||
         (variable != nullptr && variable->type && isWrittenIn(site.type, *variable->type));
}

bool isInvalid(const Outcome& type) {
  const auto* illegal = std::get_if<ast::Illegal>(&type);
  return illegal != nullptr && invalidatesType(*illegal);
}

// A type that the checker never gets to see still has its errors of syntax.
ast::Illegal withInvalidPart(const ast::FunctionType& type) {
  ast::Illegal illegal;
  for (const ast::ParameterType& parameter : type.parameters) {
    if (parameter.noDerivative && parameter.ownershipLast)
      illegal.violations.push_back(
          {Rule::NoDerivativePosition, Diagnostic::attr_only_on_parameters});
  }
  illegal.violations.push_back({Rule::SignatureInvalid});
  return illegal;
}

// `error-recovery`
void setRecovery(ast::Illegal& illegal, bool inType) {
  const ast::Violation& first = illegal.violations.front();
  const bool inParser =
      first.rule == Rule::AttrSyntax || first.rule == Rule::AttrKind ||
      first.diagnostic == Diagnostic::diff_params_clause_expected_parameter_unnamed;
  // What the parser says next is already a part of its recovery.
  if (inParser) illegal.violations.front().recovery = ast::Recovery::Unspecified;
  for (ast::Violation& violation : illegal.violations) {
    if (!inType || !violation.diagnostic) continue;
    violation.recovery = violation.diagnostic == Diagnostic::attr_only_on_parameters
                             ? ast::Recovery::SkipsSource
                             : ast::Recovery::Unspecified;
  }
}

// Judges the sites in an order in which each finds the outcomes that it depends on.
class Checker {
 public:
  Checker(const ast::Subject& subject, ast::Dialect dialect)
      : lookup_(subject.lookup),
        sites_(subject.sites),
        dialect_(dialect),
        outcomes_(sites_.size()) {
    for (std::size_t i = 0; i < sites_.size(); ++i) {
      sitesOf_[&sites_[i].place.decl()].push_back(i);
    }
  }

  ast::Verdict run() && {
    // Backward, since a type comes before the types inside it.
    for (std::size_t i = sites_.size(); i-- > 0;) judgeIf<ast::TypeSite>(i);
    // Backward too, as the compiler's lists are, with those of accessors last.
    for (const bool onAccessor : {false, true}) {
      for (std::size_t i = sites_.size(); i-- > 0;) {
        const auto* site = sites_[i].as<ast::AttributeSite>();
        if (site != nullptr && (site->accessor != nullptr) == onAccessor)
          judgeIf<ast::AttributeSite>(i);
      }
    }
    judgeAll<ast::RegistrationSite>();
    judgeAll<ast::ConversionSite>();
    judgeAll<ast::OverloadSite>();
    judgeAll<ast::OverrideSite>();
    judgeAll<ast::WitnessSite>();
    return {std::move(outcomes_)};
  }

 private:
  template <class Node>
  void judgeAll() {
    for (std::size_t i = 0; i < sites_.size(); ++i) judgeIf<Node>(i);
  }

  template <class Node>
  void judgeIf(std::size_t index) {
    const auto* node = sites_[index].as<Node>();
    if (node == nullptr) return;
    try {
      outcomes_[index] = judge(sites_[index], *node);
      if (auto* illegal = std::get_if<ast::Illegal>(&outcomes_[index]))
        setRecovery(*illegal, std::is_same_v<Node, ast::TypeSite>);
    } catch (const Undecidable& undecidable) {
      outcomes_[index] = ast::Undecided{undecidable.what()};
    }
  }

  Outcome judge(const Site& site, const ast::TypeSite& type) {
    if (type.type.as<ast::FunctionType>() != nullptr) {
      for (const std::size_t index : sitesOf(site.place.decl())) {
        const auto* inner = sites_[index].as<ast::TypeSite>();
        if (inner != nullptr && isInvalid(outcomes_[index]) &&
            &inner->type.node() != &type.type.node() && isWrittenIn(inner->type, type.type)) {
          return withInvalidPart(*type.type.as<ast::FunctionType>());
        }
      }
    }
    return checkType(lookup_, site.place, type, dialect_);
  }

  Outcome judge(const Site& site, const ast::AttributeSite& attribute) {
    if (auto illegal = checkAttributeForm(lookup_, site.place, attribute)) return *illegal;
    if (hasInvalidSignature(site.place.decl())) return signatureInvalid();
    Outcome outcome =
        checkAttribute(lookup_, site.place, attribute, dialect_, accepted_[&site.place.decl()]);
    if (!std::holds_alternative<ast::Legal>(outcome)) return outcome;
    // It might repeat one that could not be decided.
    for (const CheckedAttribute& other : attributesOf(site.place.decl()))
      requireDecided(*other.outcome);
    return outcome;
  }

  Outcome judge(const Site& site, const ast::RegistrationSite& registration) {
    if (site.place.decl().as<ast::FunctionDecl>() == nullptr) {
      return broken(Rule::AttrPlacement, Diagnostic::attr_only_one_decl_kind);
    }
    if (isLocal(site.place)) throw Undecidable("a local function cannot register a derivative");
    if (hasInvalidSignature(site.place.decl())) return signatureInvalid();
    if (registration.attribute->kind == ast::RegistrationAttribute::Kind::Transpose) {
      return checkTranspose(lookup_, site.place, registration);
    }
    if (!importsDifferentiation(lookup_, *site.place.file)) {
      return broken(Rule::NeedsImport, Diagnostic::attr_used_without_required_module);
    }
    CheckedDerivative checked = checkDerivative(lookup_, site.place, registration, dialect_);
    if (checked.registration) {
      std::vector<Registration>& earlier = registrations_[checked.registration->original];
      if (std::find(earlier.begin(), earlier.end(), *checked.registration) != earlier.end()) {
        return broken(Rule::DerivDuplicate,
                      Diagnostic::derivative_attr_original_already_has_derivative);
      }
      earlier.push_back(std::move(*checked.registration));
    }
    return std::move(checked.outcome);
  }

  Outcome judge(const Site& site, const ast::ConversionSite& conversion) {
    if (hasInvalidPart(site.place, conversion.to) ||
        hasInvalidPart(site.place, conversion.from.value_or(Type()))) {
      return signatureInvalid();
    }
    return checkConversion(lookup_, site.place, conversion);
  }

  Outcome judge(const Site& site, const ast::OverloadSite& overload) {
    const std::optional<std::uint32_t> earlier = findEarlierOverload(lookup_, site.place, overload);
    if (!earlier) return ast::Legal{};
    if (hasInvalidSignature(site.place.decl()) ||
        hasInvalidSignature(overload.candidates[*earlier].decl())) {
      return signatureInvalid();
    }
    return checkOverload(lookup_, site.place, overload, *earlier);
  }

  Outcome judge(const Site& site, const ast::OverrideSite& overriding) {
    return checkOverride(lookup_, site.place, overriding,
                         [&](const ast::Decl& decl) { return attributesOf(decl); });
  }

  Outcome judge(const Site& site, const ast::WitnessSite& witness) {
    return checkWitness(
        lookup_, site.place, witness, [&](const ast::Decl& decl) { return attributesOf(decl); },
        dialect_);
  }

  static Outcome signatureInvalid() { return ast::Illegal{{{Rule::SignatureInvalid}}}; }

  static void requireDecided(const Outcome& outcome) {
    if (const auto* undecided = std::get_if<ast::Undecided>(&outcome)) {
      throw Undecidable(undecided->reason);
    }
  }

  const std::vector<std::size_t>& sitesOf(const ast::Decl& decl) { return sitesOf_[&decl]; }

  std::vector<CheckedAttribute> attributesOf(const ast::Decl& decl) {
    std::vector<CheckedAttribute> attributes;
    for (const std::size_t index : sitesOf(decl)) {
      if (const auto* site = sites_[index].as<ast::AttributeSite>()) {
        attributes.push_back({site->attribute, &outcomes_[index]});
      }
    }
    return attributes;
  }

  bool hasInvalidSignature(const ast::Decl& decl) {
    const Outcome* undecided = nullptr;
    for (const std::size_t index : sitesOf(decl)) {
      const auto* type = sites_[index].as<ast::TypeSite>();
      if (type == nullptr || !isPartOfSignature(*type, decl)) continue;
      if (isInvalid(outcomes_[index])) return true;
      if (std::holds_alternative<ast::Undecided>(outcomes_[index])) undecided = &outcomes_[index];
    }
    if (undecided != nullptr) requireDecided(*undecided);
    return false;
  }

  [[nodiscard]] bool hasInvalidPart(const ast::DeclRef& place, const Type& type) const {
    return contains(type, [&](const Type& part) {
      return part.as<ast::FunctionType>() != nullptr &&
             isInvalid(checkType(lookup_, place, {part}, dialect_));
    });
  }

  const ast::Lookup& lookup_;
  const std::vector<Site>& sites_;
  ast::Dialect dialect_;
  std::vector<Outcome> outcomes_;
  std::unordered_map<const ast::Decl*, std::vector<std::size_t>> sitesOf_;
  std::unordered_map<const ast::Decl*, std::vector<ast::Differentiation>> accepted_;
  std::unordered_map<const ast::Decl*, std::vector<Registration>> registrations_;
};

}  // namespace

ast::Verdict check(const ast::Subject& subject, ast::Dialect dialect) {
  return Checker(subject, dialect).run();
}

}  // namespace wrtcheck::reference
