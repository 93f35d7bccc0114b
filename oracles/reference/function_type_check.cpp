#include "oracles/reference/function_type_check.h"

#include <algorithm>
#include <utility>

#include "oracles/reference/attribute_check.h"
#include "oracles/reference/conformance.h"
#include "oracles/reference/declaration.h"
#include "oracles/reference/differentiation.h"
#include "oracles/reference/generic_signature.h"
#include "oracles/reference/tangent.h"

namespace wrtcheck::reference {
namespace {

using ast::Diagnostic;
using ast::Rule;
using ast::Slot;
using ast::Type;

// Source: resolveASTFunctionType and diagnoseInvalidFunctionType, which report every error.
class FunctionTypeChecker {
 public:
  FunctionTypeChecker(const ast::Lookup& lookup, const ast::DeclRef& place, ast::Dialect dialect)
      : lookup_(lookup), place_(place), dialect_(dialect) {}

  ast::Outcome run(const ast::TypeSite& site) {
    ast::FunctionType type = *site.type.as<ast::FunctionType>();
    const bool imported = importsDifferentiation(lookup_, *place_.file);
    resolveKind(type, imported);
    for (ast::ParameterType& parameter : type.parameters) {
      resolveNoDerivative(parameter, type.differentiability.has_value(), imported);
    }
    if (!type.differentiability) return outcome({});

    const Environment environment = environmentOf(lookup_, place_);
    linear_ = type.differentiability == ast::Differentiability::Linear;
    const Type reduced = environment.reduce(lookup_.canonical(type, place_));
    if (reduced.as<ast::FunctionType>() == nullptr) requireKnown(reduced);
    const Function function = functionOf(*reduced.as<ast::FunctionType>());
    std::vector<Slot> wrt = function.inputs();
    std::erase_if(wrt, [&](Slot slot) { return function.input(slot).noDerivative; });

    const std::size_t spellingErrors = violations_.size();
    checkParameters(environment, function, wrt);
    checkResults(environment, function, wrt);
    if (site.autoclosure && violations_.size() == spellingErrors) {
      report(Rule::TypeAttrs, Diagnostic::autoclosure_function_input_nonunit);
    }
    if (!violations_.empty()) return outcome({});
    return outcome({differentiate(environment, function, std::move(wrt), dialect_)});
  }

 private:
  void report(Rule rule, Diagnostic diagnostic) { violations_.push_back({rule, diagnostic}); }

  ast::Outcome outcome(std::vector<ast::Differentiation> functions) {
    if (violations_.empty()) return ast::Legal{std::move(functions)};
    return ast::Illegal{std::move(violations_)};
  }

  // Leaves the first attribute that is valid, if any.
  void resolveKind(ast::FunctionType& type, bool imported) {
    for (auto* kind : {&type.differentiability, &type.repeatedDifferentiability}) {
      if (const auto error = *kind ? kindError(**kind) : std::nullopt) {
        report(Rule::TypeKind, *error);
        kind->reset();
      }
    }
    if (!type.differentiability) {
      type.differentiability = type.repeatedDifferentiability;
    } else if (type.repeatedDifferentiability) {
      report(Rule::TypeKind, Diagnostic::duplicate_attribute);
    }
    if (type.differentiability && !imported) {
      report(Rule::NeedsImport,
             Diagnostic::differentiable_programming_attr_used_without_required_module);
      type.differentiability.reset();
    }
  }

  void resolveNoDerivative(ast::ParameterType& parameter, bool allowed, bool imported) {
    if (!parameter.noDerivative) return;
    if (parameter.ownershipLast && parameter.ownership != ast::Ownership::Default) {
      report(Rule::NoDerivativePosition, Diagnostic::attr_only_on_parameters);
      parameter.ownership = ast::Ownership::Default;
    }
    if (!imported) {
      report(Rule::NeedsImport,
             Diagnostic::differentiable_programming_attr_used_without_required_module);
    } else if (parameter.variadic) {
      report(Rule::NoDerivativePosition, Diagnostic::attr_not_on_variadic_parameters);
      parameter.noDerivative = false;
    } else if (!allowed) {
      report(Rule::NoDerivativePosition, Diagnostic::attr_only_on_parameters_of_differentiable);
    }
  }

  // The rule that `type` breaks; `ordinary` is the one for a type without any tangent.
  [[nodiscard]] std::optional<Rule> fault(const Environment& environment, const Type& type,
                                          Rule ordinary) const {
    if (!hasTangent(environment, type)) return ordinary;
    if (linear_ && !isOwnTangent(environment, type)) return Rule::TypeLinear;
    return std::nullopt;
  }

  void checkParameters(const Environment& environment, const Function& function,
                       const std::vector<Slot>& wrt) {
    for (const Slot slot : wrt) {
      if (const auto rule = fault(environment, function.typeOf(slot), Rule::TypeParam)) {
        report(*rule, Diagnostic::differentiable_function_type_invalid_parameter);
      }
    }
    if (wrt.empty()) {
      report(Rule::TypeNoParams,
             Diagnostic::differentiable_function_type_no_differentiability_parameters);
    }
  }

  void checkResults(const Environment& environment, const Function& function,
                    const std::vector<Slot>& wrt) {
    if (const auto rule = fault(environment, function.result, Rule::TypeResult)) {
      report(*rule, Diagnostic::differentiable_function_type_invalid_result);
    }
    const std::vector<Slot> results = semanticResults(function, wrt, dialect_);
    if (function.result.isVoid() && std::all_of(results.begin(), results.end(), [&](Slot slot) {
          return fault(environment, function.typeOf(slot), Rule::TypeVoid).has_value();
        })) {
      report(Rule::TypeVoid, Diagnostic::differentiable_function_type_void_result);
    }
    if (dialect_ == ast::Dialect::Legacy2020 && results.size() > 1) {
      report(Rule::ResultMultiple, Diagnostic::autodiff_attr_original_multiple_semantic_results);
    }
  }

  const ast::Lookup& lookup_;
  const ast::DeclRef& place_;
  ast::Dialect dialect_;
  bool linear_ = false;
  std::vector<ast::Violation> violations_;
};

ast::Illegal misplacementError(const ast::Lookup& lookup, const ast::DeclRef& place,
                               const ast::MisplacedAttribute& attribute) {
  if (attribute.kind == ast::MisplacedAttribute::Kind::NoDerivative) {
    if (!importsDifferentiation(lookup, *place.file)) {
      return broken(Rule::NeedsImport,
                    Diagnostic::differentiable_programming_attr_used_without_required_module);
    }
    return broken(Rule::NoDerivativePosition,
                  Diagnostic::attr_only_on_parameters_of_differentiable);
  }
  const Type base = lookup.canonical(attribute.base, place);
  if (base.as<ast::UnknownType>() != nullptr) requireKnown(base);
  return broken(Rule::TypeKind, base.as<ast::FunctionType>() != nullptr
                                    ? Diagnostic::attribute_does_not_apply_to_type
                                    : Diagnostic::attribute_requires_function_type);
}

}  // namespace

ast::Outcome checkType(const ast::Lookup& lookup, const ast::DeclRef& place,
                       const ast::TypeSite& site, ast::Dialect dialect) {
  if (const auto* misplaced = site.type.as<ast::MisplacedAttribute>()) {
    return misplacementError(lookup, place, *misplaced);
  }
  if (contains(site.type, [](const Type& part) { return part.as<ast::OpaqueType>() != nullptr; })) {
    throw Undecidable("the function type mentions an opaque type");
  }
  return FunctionTypeChecker(lookup, place, dialect).run(site);
}

bool invalidatesType(const ast::Illegal& illegal) {
  return std::any_of(
      illegal.violations.begin(), illegal.violations.end(), [](const ast::Violation& violation) {
        return violation.rule != Rule::NoDerivativePosition && violation.rule != Rule::TypeKind &&
               violation.rule != Rule::NeedsImport;
      });
}

}  // namespace wrtcheck::reference
