#include "oracles/reference/conversion_check.h"

#include <algorithm>
#include <tuple>

#include "oracles/reference/conformance.h"
#include "oracles/reference/declaration.h"
#include "oracles/reference/differentiation.h"
#include "oracles/reference/generic_signature.h"

namespace wrtcheck::reference {
namespace {

using ast::ConversionSite;
using ast::Diagnostic;
using ast::FunctionType;
using ast::Library;
using ast::Rule;
using ast::Type;

Type withoutOptionals(Type type) {
  while (type.is(Library::Optional) && !children(type).empty()) type = children(type).front();
  return type;
}

[[noreturn]] void beyondTheRules() {
  throw Undecidable("the conversion involves more than the rules of differentiation");
}

// `non-escaping`
bool isNonEscaping(const ConversionSite& site) {
  if (!site.parameter || site.parameter->escapingAlias) return false;
  if (site.parameter->ownership == ast::Ownership::Inout) return false;
  const auto* closure = site.from ? site.from->as<FunctionType>() : nullptr;
  // Without a context there is nothing that could escape.
  return closure != nullptr && !closure->escaping && closure->convention != ast::Convention::C &&
         closure->convention != ast::Convention::Thin;
}

// `plain-reference`
bool hasDeclaredType(const ConversionSite& site) {
  if (site.function == nullptr) return site.source != ConversionSite::Source::Unknown;
  return site.function->modifiers.selfAccess != ast::SelfAccess::Mutating &&
         (!site.throughType || isCalledOnType(*site.function));
}

// Ordinary subtyping, as far as it is certain. It does not look at differentiability.
class Subtyping {
 public:
  explicit Subtyping(const Environment& environment) : environment_(environment) {}

  [[nodiscard]] bool holds(const FunctionType& from, const FunctionType& to) const {
    if (!std::equal(from.parameters.begin(), from.parameters.end(), to.parameters.begin(),
                    to.parameters.end(),
                    [&](const auto& own, const auto& given) { return accepts(own, given); })) {
      // A function may stand for one that takes its arguments as a tuple.
      if (from.parameters.size() != to.parameters.size()) beyondTheRules();
      return false;
    }
    if (!holds(from.result, to.result)) return false;
    const bool keepsEffects = (!from.effects.async || to.effects.async) &&
                              (from.effects.throwing == ast::Throwing::No ||
                               (to.effects.throwing != ast::Throwing::No &&
                                (!to.effects.thrown || to.effects.thrown == from.effects.thrown)));
    const bool keepsIsolation =
        from.isolation == ast::Isolation::None || from.isolation == to.isolation;
    if (!keepsEffects || !keepsIsolation || to.sendingResult != from.sendingResult)
      beyondTheRules();
    return true;
  }

 private:
  [[nodiscard]] bool accepts(const ast::ParameterType& own, const ast::ParameterType& given) const {
    const bool inout = own.ownership == ast::Ownership::Inout;
    if (inout != (given.ownership == ast::Ownership::Inout)) return false;
    if (std::tie(own.variadic, own.autoclosure, own.sending, own.isolated) !=
        std::tie(given.variadic, given.autoclosure, given.sending, given.isolated)) {
      beyondTheRules();
    }
    if (own.type == given.type) return true;
    if (inout || own.variadic) beyondTheRules();
    return holds(given.type, own.type);
  }

  [[nodiscard]] bool holds(const Type& from, const Type& to) const {
    if (from == to || to.is(Library::Any)) return true;
    requireKnown(from);
    requireKnown(to);
    if (to.is(Library::Optional) && !children(to).empty()) {
      const bool both = from.is(Library::Optional) && !children(from).empty();
      return holds(both ? children(from).front() : from, children(to).front());
    }
    if (isClassOrActor(environment_.lookup(), to)) return environment_.conforms(from, to);
    if (!isExact(to) || from.is(Library::Never)) beyondTheRules();
    return false;
  }

  // Whether nothing but `type` itself converts to it.
  [[nodiscard]] bool isExact(const Type& type) const {
    if (isTypeParameter(type) || type.as<ast::MemberType>() != nullptr) return true;
    if (const auto* library = type.as<ast::LibraryType>()) {
      return library->arguments.empty() && !isProtocol(library->name) &&
             library->name != Library::AnyHashable;
    }
    const auto kind = environment_.lookup().nominalKind(type);
    return kind == ast::NominalKind::Struct || kind == ast::NominalKind::Enum;
  }

  const Environment& environment_;
};

// A parameter can lose its derivative in a conversion, but not gain one.
bool regainsDerivative(const FunctionType& from, const FunctionType& to) {
  if (!from.differentiability || !to.differentiability) return false;
  return !std::equal(from.parameters.begin(), from.parameters.end(), to.parameters.begin(),
                     to.parameters.end(), [](const auto& before, const auto& after) {
                       return !before.noDerivative || after.noDerivative;
                     });
}

Diagnostic mismatchError(ConversionSite::Use use) {
  switch (use) {
    case ConversionSite::Use::Initializer:
      return Diagnostic::cannot_convert_initializer_value;
    case ConversionSite::Use::DefaultArgument:
      return Diagnostic::cannot_convert_default_arg_value;
    case ConversionSite::Use::Return:
      break;
  }
  return Diagnostic::cannot_convert_to_return_type;
}

ast::Illegal cannotForm(Rule rule) {
  return broken(rule, Diagnostic::invalid_differentiable_function_conversion_expr);
}

// From a closure literal or a reference to a declaration.
ast::Outcome formFunction(const FunctionType& to) {
  if (to.convention == ast::Convention::C && to.differentiability) {
    return broken(Rule::ConvForm, Diagnostic::invalid_c_function_pointer_conversion_expr);
  }
  if (to.convention != ast::Convention::Default) beyondTheRules();
  return ast::Legal{};
}

ast::Outcome convertFunction(const Environment& environment, const ConversionSite& site,
                             const FunctionType& from, const FunctionType& to) {
  if (isNonEscaping(site)) return broken(Rule::ConvOther, Diagnostic::general_noattrfunc_to_attr);
  if (!Subtyping(environment).holds(from, to)) {
    return broken(Rule::ConvOther, mismatchError(site.use));
  }
  if (site.source == ConversionSite::Source::FunctionReference) return formFunction(to);
  if (regainsDerivative(from, to)) return broken(Rule::ConvNoDerivative, mismatchError(site.use));
  if (from.convention != to.convention) beyondTheRules();
  if (!to.differentiability || to.differentiability == from.differentiability) return ast::Legal{};
  return cannotForm(from.differentiability ? Rule::ConvKind : Rule::ConvForm);
}

// Every `@noDerivative` in a signature's function types, by position.
std::vector<bool> noDerivativeMarks(const ast::Lookup& lookup, const ast::DeclRef& place) {
  std::vector<bool> marks;
  const auto collect = [&](const Type& type) {
    std::ignore = contains(type, [&](const Type& part) {
      if (const auto* function = part.as<FunctionType>()) {
        for (const auto& parameter : function->parameters) marks.push_back(parameter.noDerivative);
      }
      return false;
    });
  };
  const Function function = canonicalFunction(lookup, place);
  for (const Input& parameter : function.parameters) collect(parameter.type.type);
  collect(function.result);
  return marks;
}

}  // namespace

ast::Outcome checkConversion(const ast::Lookup& lookup, const ast::DeclRef& place,
                             const ConversionSite& site) {
  if (!hasDeclaredType(site)) {
    throw Undecidable("the type of the expression is not known");
  }
  const Environment environment = environmentOf(lookup, place);
  const Type target = environment.reduce(site.to);
  const Type unwrapped = withoutOptionals(target);
  if (unwrapped.is(Library::Any)) {
    if (!isNonEscaping(site)) return ast::Legal{};
    return broken(Rule::ConvOther, Diagnostic::converting_noattrfunc_to_type);
  }
  const auto* to = unwrapped.as<FunctionType>();
  if (!site.from) {
    if (to == nullptr) beyondTheRules();
    if (site.source == ConversionSite::Source::Closure) return formFunction(*to);
    if (!to->differentiability) beyondTheRules();
    return cannotForm(Rule::ConvForm);
  }
  const Type source = environment.reduce(*site.from);
  const auto* from = source.as<FunctionType>();
  if (from != nullptr && to != nullptr) return convertFunction(environment, site, *from, *to);
  if (source != target) beyondTheRules();
  return ast::Legal{};
}

// Differentiability is no part of an overload signature, but the flags of parameters are.
ast::Outcome checkOverload(const ast::Lookup& lookup, const ast::DeclRef& place,
                           const ast::OverloadSite& site, std::uint32_t earlier) {
  if (noDerivativeMarks(lookup, place) != noDerivativeMarks(lookup, site.candidates[earlier])) {
    return ast::Legal{.related = {earlier}};
  }
  return ast::Illegal{{{Rule::ConvOther, Diagnostic::invalid_redecl}}, {}, {earlier}};
}

}  // namespace wrtcheck::reference
