#include "harness/package/explain/wording.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "harness/package/explain/details.h"
#include "model/signature/overloaded.h"
#include "model/syntax/printer.h"
#include "oracles/reference/derivative_stub.h"

namespace wrtcheck::harness {
namespace {

using SiteKind = ExplainedSite::Kind;

std::pair<SiteKind, std::string> headingOf(const ast::Site& site, const ast::Outcome& outcome) {
  const std::vector<ast::DeclRef> related = relatedDeclarations(site, outcome);
  const auto nameAmong = [&](const ast::Candidates& all) {
    return qualifiedName(related.empty() ? all.front() : related.front());
  };
  const Overloaded heading{
      [](const ast::AttributeSite& node) {
        // The tree keeps the kind of a misspelling but not its words, which are not to be made up.
        const bool misspelt =
            node.attribute->fault || node.attribute->kind == ast::Differentiability::Unknown;
        return std::pair(SiteKind::Attribute,
                         misspelt ? "@differentiable(...)" : syntax::print(*node.attribute));
      },
      [](const ast::RegistrationSite& node) {
        const bool transpose = node.attribute->kind == ast::RegistrationAttribute::Kind::Transpose;
        return std::pair(transpose ? SiteKind::Transpose : SiteKind::Derivative,
                         syntax::print(*node.attribute));
      },
      [](const ast::TypeSite& node) { return std::pair(SiteKind::Type, syntax::print(node.type)); },
      [](const ast::ConversionSite& node) {
        const std::string from = node.from ? " from " + syntax::print(*node.from) : "";
        return std::pair(SiteKind::Conversion,
                         "conversion" + from + " to " + syntax::print(node.to));
      },
      [&](const ast::OverrideSite& node) {
        return std::pair(SiteKind::Override, "override of " + nameAmong(node.candidates));
      },
      [](const ast::WitnessSite& node) {
        return std::pair(SiteKind::Conformance,
                         "implementation of " + qualifiedName(node.requirement));
      },
      [&](const ast::OverloadSite& node) {
        return std::pair(SiteKind::Overload, "overload of " + nameAmong(node.candidates));
      }};
  return std::visit(heading, site.node);
}

ExplainedFunction explainFunction(const ast::Subject& subject, const ast::Site& site,
                                  const ast::Differentiation& differentiation,
                                  const Pullbacks& pullbacks, const syntax::CasePrinter& printer) {
  const std::vector<std::string> names = parameterNames(site, differentiation.accessor);
  ExplainedFunction function{differentiation, slotNames(differentiation.wrt, names),
                             slotNames(differentiation.results, names)};
  if (site.as<ast::AttributeSite>() == nullptr) return function;
  const auto [first, last] = pullbacks.equal_range(&site.place.decl());
  const bool registered = std::any_of(first, last, [&](const auto& each) {
    return each.second->accessor == differentiation.accessor &&
           each.second->wrt == differentiation.wrt;
  });
  std::visit(Overloaded{[&](const ast::Decl& stub) { function.stub = printer.print(stub); },
                        [&](const reference::NoStub& none) { function.whyNoStub = none.reason; }},
             reference::pullbackStub(subject.lookup, site, differentiation, registered));
  return function;
}

std::string principleOf(const ast::Site& site, ast::Dialect dialect) {
  if (site.as<ast::TypeSite>() != nullptr)
    return "Every parameter without `@noDerivative` is a wrt parameter.";
  if (const auto* registration = site.as<ast::RegistrationSite>()) {
    return registration->attribute->kind == ast::RegistrationAttribute::Kind::Derivative
               ? "It matches one original, and returns that one's value with its linear map."
               : "It matches one original, with that one's wrt parameters and result exchanged.";
  }
  const auto* attribute = site.as<ast::AttributeSite>();
  if (attribute == nullptr) return {};
  if (!attribute->attribute->wrt.empty()) return "The `wrt:` clause lists the wrt parameters.";
  return fmt::format(
      "Without `wrt:`, each parameter that conforms to `Differentiable`{} is inferred, `self` too.",
      dialect == ast::Dialect::Proposal2023 ? " and is not `inout`" : "");
}

}  // namespace

std::string qualifiedName(const ast::DeclRef& place) {
  std::vector<std::string> parts;
  for (const ast::Decl* decl : place.path) {
    const auto* extension = decl->as<ast::ExtensionDecl>();
    std::string part = extension != nullptr ? syntax::print(extension->extended) : fullName(*decl);
    if (!part.empty()) parts.push_back(std::move(part));
  }
  return fmt::format("{}", fmt::join(parts, "."));
}

SourcePlace placeOf(const ast::Site& site) {
  return {site.place.file->name, site.origin.line, site.origin.column};
}

std::vector<std::string> parameterNames(const ast::Site& site,
                                        std::optional<ast::AccessorKind> accessor) {
  std::vector<std::string> names;
  if (site.as<ast::TypeSite>() != nullptr) return names;
  const ast::Decl& decl = site.place.decl();
  if (accessor == ast::AccessorKind::Set && accessorsOf(decl) != nullptr) {
    const ast::Accessor* setter = findAccessor(decl, ast::AccessorKind::Set);
    names.push_back(setter == nullptr || setter->valueName.empty() ? "newValue"
                                                                   : setter->valueName);
  }
  if (const ast::Signature* signature = signatureOf(decl)) {
    for (const ast::Parameter& parameter : signature->parameters) names.push_back(parameter.name);
  }
  return names;
}

std::vector<std::string> slotNames(const std::vector<ast::Slot>& slots,
                                   const std::vector<std::string>& parameters) {
  const auto isFormal = [](ast::Slot slot) { return slot.kind == ast::Slot::Kind::Result; };
  const bool tuple = std::count_if(slots.begin(), slots.end(), isFormal) > 1;
  const auto nameOf = [&](ast::Slot slot) -> std::string {
    const std::string index = std::to_string(slot.position);
    if (slot.kind == ast::Slot::Kind::Self) return "self";
    if (isFormal(slot)) return tuple ? "return." + index : "return";
    const bool named = slot.position < parameters.size() && !parameters[slot.position].empty();
    return named ? parameters[slot.position] : index;
  };
  std::vector<std::string> names(slots.size());
  std::transform(slots.begin(), slots.end(), names.begin(), nameOf);
  return names;
}

Pullbacks pullbacksIn(const ast::Subject& subject, const ast::Verdict& verdict) {
  Pullbacks found;
  for (std::size_t i = 0; i < subject.sites.size(); ++i) {
    const ast::Site& site = subject.sites[i];
    const auto* legal = std::get_if<ast::Legal>(&verdict.outcomes[i]);
    if (site.as<ast::RegistrationSite>() == nullptr || legal == nullptr || legal->functions.empty())
      continue;
    const ast::Type result =
        subject.lookup.canonical(signatureOf(site.place.decl())->result, site.place);
    const auto* pair = result.as<ast::TupleType>();
    if (pair != nullptr && pair->elements.back().label == "pullback")
      found.emplace(&relatedDeclarations(site, *legal).at(0).decl(), &legal->functions.front());
  }
  return found;
}

ExplainedSite explainSite(const ast::Subject& subject, const ast::Site& site,
                          const ast::Outcome& outcome, ast::Dialect dialect,
                          const Pullbacks& pullbacks, const syntax::CasePrinter& printer) {
  auto [kind, heading] = headingOf(site, outcome);
  ExplainedSite explained{
      kind,   placeOf(site), site.place.decl().name, qualifiedName(site.place), std::move(heading),
      outcome};
  if (const auto* legal = std::get_if<ast::Legal>(&outcome);
      legal != nullptr && explained.isWritten()) {
    explained.principle = principleOf(site, dialect);
    for (const ast::Differentiation& each : legal->functions)
      explained.functions.push_back(explainFunction(subject, site, each, pullbacks, printer));
  }
  if (const auto* illegal = std::get_if<ast::Illegal>(&outcome))
    explained.details = detailsOf(subject.lookup, site, *illegal, dialect);
  return explained;
}

}  // namespace wrtcheck::harness
