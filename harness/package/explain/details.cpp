#include "harness/package/explain/details.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "model/syntax/printer.h"
#include "oracles/reference/declaration.h"
#include "oracles/reference/derivative_type.h"
#include "oracles/reference/differentiation.h"
#include "oracles/reference/generic_signature.h"
#include "oracles/reference/standard_library.h"
#include "oracles/reference/tangent.h"

namespace wrtcheck::harness {
namespace {

using ast::Rule;
using ast::Slot;
using ast::Type;
using reference::Environment;
using reference::Function;
using Sentences = std::vector<std::string>;

// As people write it: `[Float]`, not `Array<Float>`.
Type sugared(const Type& type) {
  Type inner = mapChildren(type, sugared);
  const auto* library = inner.as<ast::LibraryType>();
  const bool hasSugar = inner.is(ast::Library::Array) || inner.is(ast::Library::Optional) ||
                        inner.is(ast::Library::Dictionary);
  if (!hasSugar || library->arguments.empty()) return inner;
  return ast::LibraryType{library->name, library->arguments, ast::Sugar::Shorthand};
}

std::string quoted(const Type& type) { return "'" + syntax::print(sugared(type)) + "'"; }

std::string quoted(ast::ParameterType parameter) {
  parameter.type = sugared(parameter.type);
  return "'" + syntax::print(parameter) + "'";
}

std::string nounFor(const Function& function, Slot slot) {
  if (slot.kind == Slot::Kind::Self) return "'self'";
  if (slot.kind == Slot::Kind::Result) {
    return function.formalResults().size() == 1
               ? "the result"
               : fmt::format("element {} of the result", slot.position);
  }
  const std::string& name = function.parameters.at(slot.position).name;
  return name.empty() ? fmt::format("parameter {}", slot.position) : "parameter '" + name + "'";
}

std::string declaredAt(const ast::DeclRef& ref) {
  return fmt::format("'{}' at {}:{}", fullName(ref.decl()), ref.file->name, ref.decl().origin.line);
}

std::string_view accessWord(ast::Access access) {
  constexpr auto words = std::to_array<std::string_view>(
      {"internal", "private", "fileprivate", "internal", "package", "public", "open"});
  return words.at(static_cast<std::size_t>(access));
}

void addNonConforming(const Environment& environment, const Function& function,
                      const std::vector<Slot>& slots, bool tuplesPass, Sentences& sentences) {
  for (const Slot slot : slots) {
    const Type type = function.typeOf(slot);
    if (tuplesPass ? hasTangent(environment, type) : environment.isDifferentiable(type)) continue;
    sentences.push_back(fmt::format("{} has type {}, which does not conform to 'Differentiable'",
                                    nounFor(function, slot), quoted(type)));
  }
}

Sentences aboutClause(const Function& function, const std::vector<ast::WrtEntry>& clause,
                      Rule rule) {
  Sentences names;
  for (const reference::Input& each : function.parameters)
    names.push_back(each.name.empty() ? "_" : each.name);
  const std::string parameters =
      names.empty() ? "there are no parameters"
                    : fmt::format("the parameters are, in order: {}", fmt::join(names, ", "));
  // The entry at fault is the last of the shortest clause that has an error.
  for (auto end = clause.begin(); end != clause.end();) {
    const std::vector<ast::WrtEntry> start(clause.begin(), ++end);
    if (!std::holds_alternative<ast::Illegal>(resolveClause(function, start))) continue;
    const char* fault =
        rule == Rule::WrtOrder ? "is repeated or out of order" : "names no parameter";
    return {
        fmt::format("'{}' {}; {}", syntax::print(std::vector{start.back()}), fault, parameters)};
  }
  return {};
}

// For the rules that `@differentiable` and `@derivative` share.
Sentences aboutFunction(const Environment& environment, const Function& function,
                        const std::vector<ast::WrtEntry>& clause, Rule rule, ast::Dialect dialect) {
  Sentences sentences;
  if (rule == Rule::WrtUnknownName || rule == Rule::WrtIndexRange || rule == Rule::WrtOrder)
    return aboutClause(function, clause, rule);
  if (rule == Rule::WrtEmpty || rule == Rule::NoParameters)
    addNonConforming(environment, function, function.inputs(), false, sentences);
  const auto resolved = resolveClause(function, clause);
  const auto* wrt = std::get_if<std::vector<Slot>>(&resolved);
  if (wrt == nullptr) return sentences;
  if (rule == Rule::WrtNotDifferentiable)
    addNonConforming(environment, function, *wrt, true, sentences);
  if (rule == Rule::ResultNotDifferentiable)
    addNonConforming(environment, function, semanticResults(function, *wrt, dialect), true,
                     sentences);
  return sentences;
}

// How `candidate` differs from the original that the derivative at `place` asks for.
Sentences differences(const Environment& environment, const ast::DeclRef& place,
                      const Function& wanted, const ast::DeclRef& candidate,
                      std::optional<ast::AccessorKind> accessor) {
  const ast::Lookup& lookup = environment.lookup();
  if (reference::isRequirement(candidate)) return {"it is a protocol requirement"};
  if (!reference::inSameType(lookup, place, candidate)) return {"it belongs to another type"};
  if (reference::isStorage(candidate.decl())) {
    accessor = accessor.value_or(ast::AccessorKind::Get);
    if (accessor == ast::AccessorKind::Set && !reference::isSettable(candidate.decl()))
      return {"it has no setter"};
  } else if (accessor || signatureOf(candidate.decl()) == nullptr) {
    return {accessor ? "it has no accessors" : "it is not a function"};
  }
  const Function found = reference::canonicalFunction(lookup, candidate, accessor);
  if (found.parameters.size() != wanted.parameters.size()) {
    return {fmt::format("it takes {} parameters, and the derivative {}", found.parameters.size(),
                        wanted.parameters.size())};
  }
  const Sentences theirs = reference::allGenericParameters(lookup, candidate);
  const Sentences ours = reference::allGenericParameters(lookup, place);
  if (theirs.size() > ours.size()) return {"it has more generic parameters than the derivative"};
  std::vector<ast::Substitution> renaming;
  for (std::size_t i = 0; i < theirs.size(); ++i)
    renaming.push_back({theirs[i], ast::GenericParameterType{ours[i]}});
  const auto same = [&](const Type& their, const Type& our) {
    return environment.satisfies(reference::sameType(substitute(their, renaming), our));
  };
  Sentences all;
  for (std::size_t i = 0; i < found.parameters.size(); ++i) {
    const Slot slot = reference::parameterSlot(i);
    if (same(found.typeOf(slot), wanted.typeOf(slot)) &&
        found.isInout(slot) == wanted.isInout(slot))
      continue;
    all.push_back(fmt::format("{} has type {} there, and {} in the derivative",
                              nounFor(found, slot), quoted(found.input(slot)),
                              quoted(wanted.input(slot))));
  }
  if (!same(found.result, wanted.result)) {
    all.push_back(fmt::format("it returns {}, and the derivative's 'value' is {}",
                              quoted(found.result), quoted(wanted.result)));
  }
  if (found.isMutating() != wanted.isMutating()) {
    all.emplace_back(found.isMutating() ? "it is mutating, and the derivative is not"
                                        : "the derivative is mutating, and it is not");
  }
  if (!accessor && signatureOf(candidate.decl())->effects.throwing !=
                       signatureOf(place.decl())->effects.throwing) {
    all.emplace_back("it differs from the derivative in 'throws'");
  }
  for (const ast::Requirement& each : lookup.requirements(candidate)) {
    if (!environment.satisfies({each.kind, substitute(each.subject, renaming),
                                substitute(each.constraint, renaming)})) {
      all.push_back("it requires '" + syntax::print(std::vector{each}) +
                    "', and the derivative does not");
    }
  }
  return all;
}

Sentences aboutCandidates(const Environment& environment, const ast::Site& site,
                          const Function& wanted) {
  constexpr std::size_t mostCompared = 64;
  constexpr std::size_t mostShown = 4;
  const auto& node = std::get<ast::RegistrationSite>(site.node);
  const ast::OriginalName& original = node.attribute->original;
  if (node.candidates.empty())
    return {"nothing named '" + syntax::print(original) + "' is in scope"};
  std::vector<std::pair<std::size_t, std::string>> byDistance;
  for (std::size_t i = 0; i < std::min<std::size_t>(node.candidates.size(), mostCompared); ++i) {
    const Sentences found =
        differences(environment, site.place, wanted, node.candidates[i], original.accessor);
    const std::string candidate = "the candidate " + declaredAt(node.candidates[i]);
    byDistance.emplace_back(
        found.size(),
        found.empty() ? candidate + " has the same types"
                      : fmt::format("{} does not match: {}", candidate, fmt::join(found, "; ")));
  }
  std::ranges::stable_sort(byDistance, {}, &std::pair<std::size_t, std::string>::first);
  Sentences sentences;
  for (std::size_t i = 0; i < std::min(byDistance.size(), mostShown); ++i)
    sentences.push_back(byDistance[i].second);
  if (node.candidates.size() > mostShown)
    sentences.push_back(fmt::format("and {} more candidates", node.candidates.size() - mostShown));
  return sentences;
}

Sentences aboutDerivative(const ast::Lookup& lookup, const ast::Site& site, Rule rule,
                          ast::Dialect dialect) {
  const auto& node = std::get<ast::RegistrationSite>(site.node);
  if (site.place.decl().as<ast::FunctionDecl>() == nullptr) return {};
  const Environment environment = reference::environmentOf(lookup, site.place);
  Function function = reducedFunction(environment, site.place);
  const auto* pair = function.result.as<ast::TupleType>();
  if (rule == Rule::DerivShape) return {"it returns " + quoted(function.result)};
  if (pair == nullptr || pair->elements.size() != 2) return {};
  const ast::TupleElement closure = pair->elements.back();
  function.result = children(function.result).front();
  if (rule == Rule::DerivLookup) return aboutCandidates(environment, site, function);
  if (rule == Rule::DerivLinearMap) {
    const ast::Outcome outcome =
        checkDifferentiation(environment, function, node.attribute->wrt, dialect);
    const auto* legal = std::get_if<ast::Legal>(&outcome);
    if (legal == nullptr) return {};
    const auto kind = closure.label == "pullback" ? reference::LinearMapKind::Pullback
                                                  : reference::LinearMapKind::Differential;
    return {fmt::format(
                "'{}' should have type {}", closure.label,
                quoted(Type(linearMapType(environment, function, legal->functions.front(), kind)))),
            fmt::format("it is written as {}", quoted(closure.type))};
  }
  if (rule != Rule::DerivAccess && rule != Rule::DerivStatic)
    return aboutFunction(environment, function, node.attribute->wrt, rule, dialect);
  const auto accessor = node.attribute->original.accessor;
  const auto original = std::ranges::find_if(node.candidates, [&](const ast::DeclRef& each) {
    return node.candidates.size() == 1 ||
           differences(environment, site.place, function, each, accessor).empty();
  });
  if (original == node.candidates.end()) return {};
  if (rule == Rule::DerivStatic) {
    return {fmt::format("the derivative of {} {} be static", declaredAt(*original),
                        reference::isCalledOnType(original->decl()) ? "has to" : "must not")};
  }
  return {fmt::format("{} is {}, and the derivative is {}", declaredAt(*original),
                      accessWord(reference::formalAccess(*original, accessor)),
                      accessWord(reference::formalAccess(site.place)))};
}

Sentences aboutAttribute(const ast::Lookup& lookup, const ast::Site& site, Rule rule,
                         ast::Dialect dialect) {
  const auto& node = std::get<ast::AttributeSite>(site.node);
  if (rule < Rule::NoParameters) return {};
  std::optional<ast::AccessorKind> accessor;
  if (reference::isStorage(site.place.decl()))
    accessor = node.accessor != nullptr ? node.accessor->kind : ast::AccessorKind::Get;
  const Environment environment = reference::environmentOf(lookup, site.place, *node.attribute);
  return aboutFunction(environment, reducedFunction(environment, site.place, accessor),
                       node.attribute->wrt, rule, dialect);
}

Sentences aboutType(const ast::Lookup& lookup, const ast::Site& site, Rule rule) {
  const Environment environment = reference::environmentOf(lookup, site.place);
  const Type type =
      environment.reduce(lookup.canonical(site.as<ast::TypeSite>()->type, site.place));
  if (type.as<ast::FunctionType>() == nullptr) return {};
  const Function function = reference::functionOf(*type.as<ast::FunctionType>());
  std::vector<Slot> wrt = function.inputs();
  std::erase_if(wrt, [&](Slot slot) { return function.input(slot).noDerivative; });
  Sentences sentences;
  if (rule == Rule::TypeParam) {
    addNonConforming(environment, function, wrt, true, sentences);
    for (std::string& each : sentences) each += "; '@noDerivative' would leave it out";
  }
  if (rule == Rule::TypeResult)
    addNonConforming(environment, function, function.formalResults(), true, sentences);
  if (rule != Rule::TypeLinear) return sentences;
  for (const Slot slot : function.formalResults()) wrt.push_back(slot);
  for (const Slot slot : wrt) {
    if (isOwnTangent(environment, function.typeOf(slot))) continue;
    sentences.push_back(fmt::format("{} has type {}, which is not its own tangent",
                                    nounFor(function, slot), quoted(function.typeOf(slot))));
  }
  return sentences;
}

Sentences aboutRelation(const ast::Site& site, const ast::Illegal& illegal) {
  const auto attributesOf = [](const ast::DeclRef& ref) {
    Sentences all;
    for (const ast::DifferentiableAttribute* each : differentiableAttributes(ref.decl().attributes))
      all.push_back(syntax::print(*each));
    return fmt::format("{} has {}", declaredAt(ref),
                       all.empty() ? "no attribute" : fmt::format("{}", fmt::join(all, " ")));
  };
  Sentences sentences;
  if (const auto* witness = site.as<ast::WitnessSite>())
    sentences.push_back("the requirement " + attributesOf(witness->requirement));
  for (const ast::DeclRef& other : relatedDeclarations(site, illegal)) {
    sentences.push_back(site.as<ast::OverloadSite>() != nullptr
                            ? "it redeclares " + declaredAt(other)
                            : attributesOf(other));
  }
  return sentences;
}

}  // namespace

std::vector<std::string> detailsOf(const ast::Lookup& lookup, const ast::Site& site,
                                   const ast::Illegal& illegal, ast::Dialect dialect) {
  Sentences all = aboutRelation(site, illegal);
  const auto* registration = site.as<ast::RegistrationSite>();
  try {
    for (const ast::Violation& violation : illegal.violations) {
      Sentences found;
      if (site.as<ast::AttributeSite>() != nullptr) {
        found = aboutAttribute(lookup, site, violation.rule, dialect);
      } else if (site.as<ast::TypeSite>() != nullptr) {
        found = aboutType(lookup, site, violation.rule);
      } else if (registration != nullptr &&
                 registration->attribute->kind == ast::RegistrationAttribute::Kind::Derivative) {
        found = aboutDerivative(lookup, site, violation.rule, dialect);
      }
      for (std::string& each : found) {
        if (std::ranges::count(all, each) == 0) all.push_back(std::move(each));
      }
    }
  } catch (const reference::Undecidable&) {
    return all;
  }
  return all;
}

}  // namespace wrtcheck::harness
