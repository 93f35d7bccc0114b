#include <algorithm>
#include <set>

#include "harness/package/gradcheck/source/type_table.h"

namespace wrtcheck::gradcheck {
namespace {

constexpr std::size_t mostInstantiations = 6;
constexpr std::size_t mostSteps = 40'000;

bool mentions(const Type& type, const std::string& name) {
  return type.is(name) || std::any_of(type.parts.begin(), type.parts.end(),
                                      [&](const Type& part) { return mentions(part, name); });
}

}  // namespace

// Tries types for one generic parameter after another, and goes back when a requirement fails.
class TypeTable::Search {
 public:
  Search(const TypeTable& table, const Function& function, std::vector<Requirement> further)
      : table_(table),
        function_(function),
        scope_(function.scope),
        requirements_(std::move(further)) {
    add(function.generics, function.requirements);
    for (auto index = scope_; index; index = table.outline_.scopes[*index].parent) {
      if (const Scope& scope = table.outline_.scopes[*index]; scope.kind == Scope::Kind::Extension)
        add({}, scope.requirements);
    }
    for (std::string path = scope_ ? table.outline_.scopes[*scope_].path : ""; !path.empty();
         path.resize(path.find('.') == std::string::npos ? 0 : path.rfind('.'))) {
      const Scope* type = table.declarationOf(path);
      if (type != nullptr && type->kind == Scope::Kind::Protocol) {
        add({"Self"}, {{Requirement::Kind::Conformance, named("Self"), named(path)}});
        break;
      }
      if (type != nullptr) add(type->generics, type->requirements);
    }
  }

  std::vector<Bindings> run() {
    std::vector<Bindings> found;
    std::set<std::string> seen;
    for (bool isFruitful = true; isFruitful;) {
      isFruitful = false;
      const std::size_t known = found.size();
      for (const char* scalar : {"Double", "Float"}) {
        Bindings bindings;
        if (found.size() == mostInstantiations || !solve(0, candidates(scalar), bindings)) continue;
        std::string key;
        for (const auto& [name, type] : bindings) key += spell(type) + ";";
        if (seen.insert(key).second) found.push_back(std::move(bindings));
      }
      // Each type that conforms to a user's protocol has code of its own.
      const auto varied = std::find_if(variables_.begin(), variables_.end(),
                                       [&](const auto& name) { return hasUserProtocol(name); });
      for (std::size_t i = known; i < found.size() && varied != variables_.end(); ++i) {
        used_.emplace(*varied, pathOf(found[i].at(*varied)));
        isFruitful = true;
      }
    }
    return found;
  }

 private:
  void add(const std::vector<std::string>& names, const std::vector<Requirement>& requirements) {
    variables_.insert(variables_.begin(), names.begin(), names.end());
    requirements_.insert(requirements_.end(), requirements.begin(), requirements.end());
  }

  [[nodiscard]] bool isUserProtocol(const Type& bound) const {
    const Type type = table_.expanded(bound);
    if (type.kind == Type::Kind::Composition) {
      return std::any_of(type.parts.begin(), type.parts.end(),
                         [&](const Type& part) { return isUserProtocol(part); });
    }
    const Scope* scope = table_.declarationOf(type);
    return scope != nullptr && scope->file != standardLibraryFile;
  }

  [[nodiscard]] bool hasUserProtocol(const std::string& variable) const {
    return std::any_of(requirements_.begin(), requirements_.end(), [&](const Requirement& each) {
      return each.kind == Requirement::Kind::Conformance && each.subject.is(variable) &&
             isUserProtocol(each.bound);
    });
  }

  // Whether Swift may infer `Differentiable` for the variable from this type of the signature.
  [[nodiscard]] bool mayConstrain(const Type& written, const std::string& variable) const {
    const Type type = table_.expanded(written);
    if (!mentions(type, variable) || type.is(variable)) return false;
    if (type.kind == Type::Kind::Member && type.parts[0].is("Dictionary"))
      return type.parts[0].parts.size() == 2 && mentions(type.parts[0].parts[1], variable);
    const Scope* scope = table_.declarationOf(type);
    const bool isInert =
        type.kind == Type::Kind::Tuple ||
        (type.kind == Type::Kind::Function && type.name.empty()) ||
        (type.kind == Type::Kind::Named && scope != nullptr && scope->file == standardLibraryFile);
    return !isInert || std::any_of(type.parts.begin(), type.parts.end(),
                                   [&](const Type& part) { return mayConstrain(part, variable); });
  }

  // A key or a tag. Were it a `Double`, the call would be differentiated with respect to it too.
  [[nodiscard]] bool isOnlyCarried(const std::string& variable) const {
    // A nested type may lie in an extension that requires more of an outer type's parameter.
    const Scope* host =
        scope_ ? table_.declarationOf(table_.outline_.scopes[*scope_].path) : nullptr;
    if (std::ranges::count(function_.generics, variable) == 0 &&
        (host == nullptr || std::ranges::count(host->generics, variable) == 0))
      return false;
    for (const Requirement& each : requirements_) {
      if (!mentions(each.subject, variable) && !mentions(each.bound, variable)) continue;
      if (each.kind != Requirement::Kind::Conformance || !each.subject.is(variable) ||
          table_.conforms(named("Int"), each.bound) != Answer::Yes)
        return false;
    }
    const auto constrains = [&](const Parameter& each) {
      return mayConstrain(each.type, variable);
    };
    return !mayConstrain(function_.result, variable) &&
           std::none_of(function_.parameters.begin(), function_.parameters.end(), constrains);
  }

  [[nodiscard]] std::vector<Type> candidates(const std::string& scalar) const {
    std::vector<Type> types{named(scalar), named(scalar == "Double" ? "Float" : "Double")};
    if (variables_.empty()) return types;
    std::vector<Type> generic;
    for (const Scope& scope : table_.outline_.scopes) {
      const bool isType = scope.kind == Scope::Kind::Value || scope.kind == Scope::Kind::Class;
      if (!isType || scope.file == standardLibraryFile) continue;
      // A type from another module may take generic arguments that we cannot name.
      if (scope.parent &&
          table_.declarationOf(table_.outline_.scopes[*scope.parent].path) == nullptr)
        continue;
      for (const Type& argument : {types[0], types[1]}) {
        (scope.generics.empty() ? types : generic).push_back(applied(scope, argument));
        if (scope.generics.empty()) break;
      }
    }
    types.insert(types.end(), generic.begin(), generic.end());
    for (const Type& element : {types[0], types[1]})
      types.insert(types.end(), {named("SIMD3", {element}), named("Array", {element})});
    types.insert(types.end(), {named("Int"), named("String"), named("Array", {named("Int")})});
    return types;
  }

  [[nodiscard]] Type applied(const Scope& type, const Type& argument) const {
    Bindings bindings;
    for (const Scope* scope = &type; scope != nullptr;) {
      for (const std::string& name : scope->generics) bindings[name] = argument;
      scope = scope->parent ? table_.declarationOf(table_.outline_.scopes[*scope->parent].path)
                            : nullptr;
    }
    return table_.typeAt(type.path, bindings);
  }

  // Whether a generic type takes the arguments that it has been given.
  [[nodiscard]] bool isWellFormed(const Type& type) const {
    const Scope* scope = table_.declarationOf(type);
    if (scope == nullptr) return true;
    const std::size_t index = static_cast<std::size_t>(scope - table_.outline_.scopes.data());
    return std::none_of(scope->requirements.begin(), scope->requirements.end(),
                        [&](const Requirement& each) {
                          return table_.holds(each, index, table_.bindingsOf(type)) == Answer::No;
                        });
  }

  [[nodiscard]] bool isOpen(const Type& type, const Bindings& bindings) const {
    return std::any_of(variables_.begin(), variables_.end(), [&](const std::string& name) {
      return !bindings.contains(name) && mentions(type, name);
    });
  }

  // By the requirements that the newest binding has closed.
  [[nodiscard]] Answer fitOf(const std::string& variable, const Bindings& bindings) const {
    Answer fit = Answer::Yes;
    for (const Requirement& each : requirements_) {
      if (isOpen(each.subject, bindings) || isOpen(each.bound, bindings)) continue;
      const Answer answer = table_.holds(each, scope_, bindings);
      if (answer == Answer::No) return answer;
      if (mentions(each.subject, variable) || mentions(each.bound, variable))
        fit = std::min(fit, answer);
    }
    return fit;
  }

  bool solve(std::size_t next, const std::vector<Type>& types, Bindings& bindings) {
    if (next == variables_.size()) return true;
    const std::string& variable = variables_[next];
    std::vector<Type> choices;
    for (const Requirement& each : requirements_) {
      if (each.kind != Requirement::Kind::SameType) continue;
      for (const auto& [one, other] :
           {std::pair(&each.subject, &each.bound), std::pair(&each.bound, &each.subject)}) {
        if (one->is(variable) && !isOpen(*other, bindings))
          choices.push_back(table_.concrete(*other, scope_, bindings));
      }
    }
    if (isOnlyCarried(variable)) choices = {named("Int")};
    // A type that is known to fit goes before one that may.
    for (const Answer fit : {Answer::Yes, Answer::Maybe}) {
      for (const Type& type : choices.empty() ? types : choices) {
        if (++steps_ > mostSteps) break;
        if (used_.contains({variable, pathOf(type)})) continue;
        bindings[variable] = type;
        if (fitOf(variable, bindings) == fit && isWellFormed(type) &&
            solve(next + 1, types, bindings))
          return true;
      }
    }
    bindings.erase(variable);
    return false;
  }

  const TypeTable& table_;
  const Function& function_;
  std::optional<std::size_t> scope_;
  std::vector<Requirement> requirements_;
  std::vector<std::string> variables_;
  std::set<std::pair<std::string, std::string>> used_;
  std::size_t steps_ = 0;
};

std::vector<Bindings> TypeTable::instantiations(const Function& function,
                                                const std::vector<Requirement>& further) const {
  return Search(*this, function, further).run();
}

}  // namespace wrtcheck::gradcheck
