#include <algorithm>

#include "model/signature/overloaded.h"
#include "model/spec/catalogue.h"

namespace wrtcheck::spec {
namespace {

using ast::Rule;
using enum ast::Rule;

// A rule counts as passed only where there was something for it to look at.
class RuleList {
 public:
  void add(std::initializer_list<Rule> rules, bool applies = true) {
    if (applies) rules_.insert(rules_.end(), rules);
  }

  void addClause(const std::vector<ast::WrtEntry>& clause) {
    add({NoParameters});
    add({WrtSelfInstance, WrtSelfFirst}, lists<ast::WrtSelf>(clause));
    add({WrtUnknownName}, lists<ast::WrtName>(clause));
    add({WrtIndexRange}, lists<ast::WrtIndex>(clause));
    add({WrtOrder}, clause.size() > 1);
    add({WrtEmpty}, clause.empty());
    add({ResultVoid, ResultNotDifferentiable, WrtNotDifferentiable});
  }

  [[nodiscard]] const std::vector<Rule>& rules() const { return rules_; }

 private:
  template <class Entry>
  static bool lists(const std::vector<ast::WrtEntry>& clause) {
    return std::any_of(clause.begin(), clause.end(), [](const ast::WrtEntry& each) {
      return std::holds_alternative<Entry>(each);
    });
  }

  std::vector<Rule> rules_;
};

void addAttribute(RuleList& list, const ast::Site& site,
                  const ast::DifferentiableAttribute& attribute) {
  const ast::Decl& decl = site.place.decl();
  list.add({AttrKind, AttrSyntax, NeedsImport, AttrPlacement, SignatureInvalid, ResultOpaque});
  list.add({ClassInit}, decl.as<ast::InitializerDecl>() != nullptr);
  list.add({ClassDynamicSelf}, site.place.owner() != nullptr);
  list.add({WhereRequirement, WhereNongeneric, WhereLayout}, !attribute.where.empty());
  list.addClause(attribute.wrt);
  list.add({AttrDuplicate}, differentiableAttributes(decl.attributes).size() > 1);
}

void addType(RuleList& list, const ast::TypeSite& site) {
  const auto* function = site.type.as<ast::FunctionType>();
  if (function == nullptr) return;
  const auto& parameters = function->parameters;
  list.add({TypeKind, NeedsImport, TypeAttrs});
  list.add({NoDerivativePosition},
           std::any_of(parameters.begin(), parameters.end(),
                       [](const ast::ParameterType& each) { return each.noDerivative; }));
  list.add({TypeParam, TypeNoParams, TypeResult});
  list.add({TypeLinear}, function->differentiability == ast::Differentiability::Linear);
  list.add({TypeVoid}, function->result.isVoid());
}

void addRegistration(RuleList& list, const ast::RegistrationAttribute& attribute) {
  if (attribute.kind == ast::RegistrationAttribute::Kind::Transpose) return list.add({Transpose});
  list.add({DerivShape, DerivLookup, DerivStorage, DerivStatic, DerivAccess});
  list.addClause(attribute.wrt);
  list.add({DerivLinearMap, DerivDuplicate});
}

}  // namespace

std::vector<Rule> rulesPassed(const ast::Site& site, const ast::Outcome& outcome) {
  if (std::holds_alternative<ast::Undecided>(outcome)) return {};
  const bool isRelation = site.as<ast::OverrideSite>() != nullptr ||
                          site.as<ast::WitnessSite>() != nullptr ||
                          site.as<ast::OverloadSite>() != nullptr;
  if (isRelation && relatedDeclarations(site, outcome).empty()) return {};
  RuleList list;
  std::visit(
      Overloaded{[&](const ast::AttributeSite& node) { addAttribute(list, site, *node.attribute); },
                 [&](const ast::RegistrationSite& node) { addRegistration(list, *node.attribute); },
                 [&](const ast::TypeSite& node) { addType(list, node); },
                 [&](const ast::ConversionSite&) {
                   list.add({ConvNoDerivative, ConvOther, ConvForm, ConvKind});
                 },
                 [&](const ast::OverrideSite&) { list.add({ClassOverride}); },
                 [&](const ast::WitnessSite&) { list.add({WitnessMatch}); },
                 [&](const ast::OverloadSite&) { list.add({ConvOther}); }},
      site.node);
  std::vector<Rule> rules = list.rules();
  if (const auto* illegal = std::get_if<ast::Illegal>(&outcome)) {
    const auto broken = std::find(rules.begin(), rules.end(), illegal->violations.front().rule);
    rules.erase(broken == rules.end() ? rules.begin() : broken, rules.end());
  }
  return rules;
}

}  // namespace wrtcheck::spec
