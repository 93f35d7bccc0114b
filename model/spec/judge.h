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

// What one site leaves for those after it. It has no terms, since their context may be replaced.
struct Memory {
  struct Derivative {
    std::optional<ast::AccessorKind> accessor;
    std::string linearMap;
    std::optional<std::vector<ast::Slot>> wrt;  // None if its own verdict is undecided.
  };
  // Hashes of a type's name and of the whole of it; 0 for what a substitution could change.
  struct Outline {
    std::size_t head = 0;
    std::size_t whole = 0;
  };
  using Outlines = std::vector<Outline>;

  std::map<const ast::Decl*, std::vector<Derivative>> derivatives;  // By the original.
  std::vector<const ast::Decl*> possibleOriginals;                  // Of the current site.
  // Of the parameters and the result of each candidate, by the first of the list.
  std::map<const ast::DeclRef*, std::vector<Outlines>> outlines;
  std::map<const ast::DeclRef*, std::vector<std::string>> overloadSignatures;  // Likewise.
};

struct Court {
  const Theory& theory;
  const Valuation& values;
  const ast::Subject& subject;
  const SitesByDecl& sitesByDecl;
  Memory& memory;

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
