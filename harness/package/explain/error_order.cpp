#include "harness/package/explain/error_order.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>

#include "harness/package/explain/wording.h"
#include "model/spec/catalogue.h"

namespace wrtcheck::harness {
namespace {

enum class CompilerPass : std::uint8_t { Parser, Declarations, Bodies };

bool isParseError(const ast::Violation& violation) {
  using enum ast::Diagnostic;
  constexpr std::array parseErrors{attr_differentiable_kind_not_supported,
                                   attr_differentiable_unknown_kind, bridged_error,
                                   parser_new_parser_errors, attr_only_on_parameters};
  return violation.rule == ast::Rule::AttrSyntax ||
         std::find(parseErrors.begin(), parseErrors.end(), violation.diagnostic) !=
             parseErrors.end();
}

bool hasCode(const ast::Decl* decl) {
  return bodyOf(*decl) != nullptr || (accessorsOf(*decl) != nullptr && !isStored(*decl));
}

bool isAttributeSite(const ast::Site& site) {
  return site.as<ast::AttributeSite>() != nullptr || site.as<ast::RegistrationSite>() != nullptr;
}

bool liesInside(const ast::Site& site, const ast::Decl& decl) {
  return std::find(site.place.path.begin(), site.place.path.end(), &decl) != site.place.path.end();
}

// Source order, but the attributes of one declaration go from last to first, and a conformance
// comes after the members.
std::vector<std::size_t> visitingOrder(const std::vector<ast::Site>& sites) {
  std::vector<std::size_t> order(sites.size());
  std::iota(order.begin(), order.end(), 0);
  for (auto run = order.begin(); run != order.end();) {
    const ast::Site& first = sites[*run];
    const auto end = std::find_if_not(run + 1, order.end(), [&](std::size_t each) {
      return isAttributeSite(first) && isAttributeSite(sites[each]) &&
             sites[each].place == first.place;
    });
    std::reverse(std::exchange(run, end), end);
  }

  std::vector<std::size_t> visited;
  std::vector<std::size_t> waiting;  // Conformances, those of the innermost type last.
  const auto leaveTypes = [&](const ast::Site* next) {
    while (!waiting.empty()) {
      const ast::DeclRef& type = sites[waiting.back()].place;
      if (next != nullptr && liesInside(*next, type.decl())) return;
      const auto own = std::find_if(waiting.begin(), waiting.end(),
                                    [&](std::size_t each) { return sites[each].place == type; });
      visited.insert(visited.end(), own, waiting.end());
      waiting.erase(own, waiting.end());
    }
  };
  for (const std::size_t index : order) {
    leaveTypes(&sites[index]);
    (sites[index].as<ast::WitnessSite>() != nullptr ? waiting : visited).push_back(index);
  }
  leaveTypes(nullptr);
  return visited;
}

}  // namespace

bool isInBody(const ast::Site& site) {
  const std::vector<const ast::Decl*>& path = site.place.path;
  if (std::any_of(path.begin(), path.end() - 1, hasCode)) return true;
  if (const auto* conversion = site.as<ast::ConversionSite>())
    return conversion->use == ast::ConversionSite::Use::Return;
  const auto* type = site.as<ast::TypeSite>();
  return type != nullptr && !type->inSignature && bodyOf(site.place.decl()) != nullptr;
}

std::vector<ExplainedError> errorsInOrder(const ast::Subject& subject,
                                          const ast::Verdict& verdict) {
  std::map<CompilerPass, std::vector<ExplainedError>> byPass;
  for (const std::size_t index : visitingOrder(subject.sites)) {
    const auto* illegal = std::get_if<ast::Illegal>(&verdict.outcomes[index]);
    if (illegal == nullptr) continue;
    const ast::Site& site = subject.sites[index];
    const CompilerPass checker = isInBody(site) ? CompilerPass::Bodies : CompilerPass::Declarations;
    for (const ast::Violation& violation : illegal->violations) {
      if (!violation.diagnostic) continue;
      byPass[isParseError(violation) ? CompilerPass::Parser : checker].push_back(
          {placeOf(site), violation.rule, std::string(name(*violation.diagnostic)),
           std::string(spec::info(violation.rule).statement)});
    }
  }
  std::vector<ExplainedError> errors;
  for (const auto& pass : byPass)
    errors.insert(errors.end(), pass.second.begin(), pass.second.end());
  return errors;
}

}  // namespace wrtcheck::harness
