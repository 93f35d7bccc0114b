#include "harness/package/gradcheck/source/declarations.h"

#include <algorithm>
#include <map>

#include "model/syntax/lexicon.h"

namespace wrtcheck::gradcheck {
namespace {

using Kind = Function::Kind;

std::vector<std::string> labelsOf(const Function& function) {
  std::vector<std::string> labels;
  labels.reserve(function.parameters.size());
  for (const Parameter& parameter : function.parameters) labels.push_back(parameter.label);
  return labels;
}

Function withLabels(Function function, const std::vector<std::string>& labels) {
  // A setter's new value has none.
  auto parameter = function.parameters.rbegin();
  for (auto label = labels.rbegin(); parameter != function.parameters.rend(); ++parameter)
    parameter->label = label == labels.rend() ? "" : *label++;
  return function;
}

class Finder {
 public:
  Finder(const Outline& outline, const TypeTable& types) : outline_(outline), types_(types) {
    for (std::size_t i = 0; i < outline.functions.size(); ++i)
      byName_.emplace(outline.functions[i].name, i);
  }

  std::vector<Declaration> run() && {
    for (std::size_t i = 0; i < outline_.functions.size(); ++i) {
      for (const Registration& each : outline_.functions[i].registrations) addRule(i, each);
    }
    for (std::size_t i = 0; i < outline_.functions.size(); ++i) {
      const Function& function = outline_.functions[i];
      for (const Attribute& each :
           function.attributes.empty() ? inheritedAttributes(function) : function.attributes) {
        addAttribute(i, each);
      }
    }
    std::vector<Declaration> all;
    all.reserve(found_.size());
    for (auto& [index, declaration] : found_) all.push_back(std::move(declaration));
    return all;
  }

 private:
  [[nodiscard]] std::string hostOf(const Function& function) const {
    return function.scope ? outline_.scopes[*function.scope].path : "";
  }
  [[nodiscard]] bool isRequirement(const Function& function) const {
    return function.scope && outline_.scopes[*function.scope].kind == Scope::Kind::Protocol;
  }
  [[nodiscard]] std::string conditionOf(const Function& function) const {
    return outline_.files[function.file].conditionOf(function.keyword);
  }

  Declaration& declarationAt(std::size_t index, const Function& function) {
    std::string fullName = (function.scope ? hostOf(function) + "." : "") + function.name;
    if (function.kind != Kind::Property) {
      fullName += "(";
      for (const std::string& label : labelsOf(function))
        fullName += (label.empty() ? "_" : label) + ":";
      fullName += ")";
    }
    return found_.try_emplace(index, Declaration{function.name, fullName, index}).first->second;
  }

  // A witness or an override is differentiable without saying so.
  [[nodiscard]] std::vector<Attribute> inheritedAttributes(const Function& function) const {
    if (!function.scope || function.isStored || isRequirement(function)) return {};
    for (auto [each, end] = byName_.equal_range(function.name); each != end; ++each) {
      const Function& base = outline_.functions[each->second];
      if (base.attributes.empty() || !(isRequirement(base) || function.isOverride) ||
          base.kind != function.kind || base.isStatic != function.isStatic ||
          labelsOf(base) != labelsOf(function) ||
          !types_.descends(hostOf(function), hostOf(base)) || !canImplement(function, base)) {
        continue;
      }
      std::vector<Attribute> attributes = base.attributes;
      for (Attribute& attribute : attributes)
        attribute.condition = both(attribute.condition, conditionOf(function));
      return attributes;
    }
    return {};
  }

  // An overload that differs in a type of its signature implements nothing.
  [[nodiscard]] bool canImplement(const Function& function, const Function& base) const {
    const auto differ = [&](const Type& own, const Type& required) {
      const Scope* type = types_.declarationOf(required);
      return type != nullptr && type != types_.declarationOf(own) &&
             types_.declarationOf(own) != nullptr;
    };
    for (std::size_t i = 0; i < base.parameters.size(); ++i) {
      if (differ(function.parameters[i].type, base.parameters[i].type)) return false;
    }
    return function.isOverride || !differ(function.result, base.result);
  }

  void addAttribute(std::size_t index, const Attribute& attribute) {
    const Function& function = outline_.functions[index];
    std::vector<Claim>& claims = declarationAt(index, function).claims;
    if (attribute.accessor == Accessor::Get) claims.push_back({{function}, attribute});
    const Scope* host = types_.declarationOf(hostOf(function));
    // The attribute of a property or subscript is that of its setter, too.
    const bool impliesSetter = function.hasSetter && attribute.wrt.empty() && !function.isStatic &&
                               host != nullptr && host->kind == Scope::Kind::Value &&
                               function.attributes.size() == 1;
    if (attribute.accessor == Accessor::Get && !impliesSetter) return;
    Function setter = function;
    setter.parameters.insert(setter.parameters.begin(), {"", "newValue", function.result});
    setter.result = {};
    setter.isMutating = host == nullptr || host->kind != Scope::Kind::Class;
    Attribute ofSetter = attribute;
    ofSetter.accessor = Accessor::Set;
    for (Position& position : ofSetter.wrt) {
      if (position != selfPosition) position = position == newValuePosition ? 0 : position + 1;
    }
    claims.push_back({{setter}, ofSetter});
  }

  // How well `candidate` fits as the original of `rule`; 0 if not at all.
  [[nodiscard]] int likeness(const Function& candidate, const Function& rule,
                             const Registration& registration) const {
    const std::size_t skipped = registration.accessor == Accessor::Set ? 1 : 0;
    const bool isStorage = candidate.kind == Kind::Property || candidate.kind == Kind::Subscript;
    if (candidate.parameters.size() + skipped != rule.parameters.size() ||
        candidate.scope.has_value() != rule.scope.has_value() ||
        !types_.descends(hostOf(rule), hostOf(candidate)) ||
        (candidate.isStatic || candidate.kind == Kind::Init) != rule.isStatic ||
        (registration.namesAccessor && !isStorage) ||
        (candidate.isMutating && !rule.isMutating && !isRequirement(candidate)) ||
        (registration.labels && *registration.labels != labelsOf(candidate))) {
      return 0;
    }
    int score = 1;
    for (std::size_t i = 0; i < candidate.parameters.size(); ++i) {
      const Type own = types_.expanded(candidate.parameters[i].type);
      const Type given = types_.expanded(rule.parameters[i + skipped].type);
      if (spell(own) == spell(given)) score += 16;
      const Scope* type = types_.declarationOf(own);
      const Scope* other = types_.declarationOf(given);
      if (type != nullptr && other != nullptr && type != other) return 0;
    }
    if (hostOf(rule) == hostOf(candidate)) score += 8;
    if (!isRequirement(candidate)) score += 8;
    if (labelsOf(rule) == labelsOf(candidate)) score += 4;
    if (conditionOf(rule) == conditionOf(candidate)) score += 2;
    if (rule.scope == candidate.scope && rule.file == candidate.file) score += 1;
    return score;
  }

  // The ways in which an original that we cannot see may be called, the likeliest first.
  [[nodiscard]] static std::vector<Function> guessCalls(Function call,
                                                        const Registration& registration) {
    const auto as = [&](Kind kind) {
      call.kind = kind;
      return call;
    };
    if (syntax::isOperatorName(call.name)) {
      if (call.parameters.size() == 2) return {as(Kind::Infix)};
      return {as(Kind::Prefix), as(Kind::Postfix)};
    }
    if (call.name == "init") call.kind = Kind::Init;
    if (call.name == "subscript") call.kind = Kind::Subscript;
    if (call.kind == Kind::Named && registration.namesAccessor) return {as(Kind::Property)};
    if (registration.labels) return {withLabels(call, *registration.labels)};
    if (call.kind == Kind::Named && call.parameters.empty())
      return {as(Kind::Named), as(Kind::Property)};
    const Function unlabelled = withLabels(call, {});
    if (labelsOf(unlabelled) == labelsOf(call)) return {call};
    // Few functions of the libraries have labels, and most of their methods do.
    if (call.scope && call.kind != Kind::Subscript) return {call, unlabelled};
    return {unlabelled, call};
  }

  void addRule(std::size_t index, const Registration& registration) {
    const Function& rule = outline_.functions[index];
    std::optional<std::size_t> original;
    int best = 0;
    for (auto [each, end] = byName_.equal_range(registration.name); each != end; ++each) {
      const int score = likeness(outline_.functions[each->second], rule, registration);
      if (score > best) original = each->second;
      best = std::max(best, score);
    }
    Function call = rule;
    call.name = registration.name;
    const Type result = types_.expanded(types_.concrete(rule.result, rule.scope, {}));
    const Type& pair = rule.result.kind == Type::Kind::Tuple ? rule.result : result;
    call.result = pair.parts.empty() ? Type{Type::Kind::Unknown} : pair.parts.front();
    call.result.label.clear();
    if (!original) {
      const std::vector<Function> calls = guessCalls(call, registration);
      declarationAt(index, calls.front()).claims.push_back({calls, registration, index});
      return;
    }
    const Function& found = outline_.functions[*original];
    call.kind = found.kind;
    call.isThrowing = found.isThrowing;
    declarationAt(*original, found)
        .claims.push_back({{withLabels(call, labelsOf(found))}, registration, index});
  }

  const Outline& outline_;
  const TypeTable& types_;
  std::multimap<std::string, std::size_t> byName_;
  std::map<std::size_t, Declaration> found_;
};

}  // namespace

std::vector<Declaration> findDeclarations(const Outline& outline, const TypeTable& types) {
  return Finder(outline, types).run();
}

}  // namespace wrtcheck::gradcheck
