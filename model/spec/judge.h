#pragma once

#include <map>
#include <vector>

#include "model/spec/check.h"
#include "model/spec/declaration_rules.h"
#include "model/spec/encoder.h"

// One function for each kind of site: it encodes the site, applies the rules and asks Z3. Each
// throws Unresolved if the answer depends on something that cannot be seen.
namespace wrtcheck::spec {

// The sites of a subject by the declaration that they are on or in.
using SitesByDecl = std::map<const ast::Decl*, std::vector<const ast::Site*>>;

struct Court {
  const Theory& theory;
  const Valuation& values;
  const ast::Subject& subject;
  const SitesByDecl& sitesByDecl;

  [[nodiscard]] const std::vector<const ast::Site*>& sitesOf(const ast::DeclRef& ref) const;
};

[[nodiscard]] ast::Outcome judge(const Court& court, const ast::Site& site,
                                 const ast::AttributeSite& node);
[[nodiscard]] ast::Outcome judge(const Court& court, const ast::Site& site,
                                 const ast::TypeSite& node);
[[nodiscard]] ast::Outcome judge(const Court& court, const ast::Site& site,
                                 const ast::RegistrationSite& node);
[[nodiscard]] ast::Outcome judge(const Court& court, const ast::Site& site,
                                 const ast::ConversionSite& node);
[[nodiscard]] ast::Outcome judge(const Court& court, const ast::Site& site,
                                 const ast::OverrideSite& node);
[[nodiscard]] ast::Outcome judge(const Court& court, const ast::Site& site,
                                 const ast::WitnessSite& node);
[[nodiscard]] ast::Outcome judge(const Court& court, const ast::Site& site,
                                 const ast::OverloadSite& node);

// Whether a function type in the declaration's own signature is illegal.
[[nodiscard]] Term signatureInvalid(const Court& court, const ast::DeclRef& ref);

// One attribute as it applies to one function or accessor.
struct Application {
  const ast::DifferentiableAttribute* attribute;
  Signature signature;
  std::vector<WrtEntry> clause;
  Terms wrt;
  Checks checks;
  Term consistent;
};
[[nodiscard]] Application apply(const Court& court, const Callable& callable,
                                const ast::DifferentiableAttribute& attribute);

// Every `@differentiable` that covers `callable`, in the order in which they are checked: from last
// to first, and those of an accessor after those of its storage.
[[nodiscard]] std::vector<const ast::DifferentiableAttribute*> attributesOn(
    const Court& court, const Callable& callable);

// Throws Unresolved for a context whose requirements contradict each other.
void requireConsistent(const Court& court, Term consistent);

}  // namespace wrtcheck::spec
