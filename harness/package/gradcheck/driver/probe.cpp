#include "harness/package/gradcheck/driver/probe.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

namespace wrtcheck::gradcheck {
namespace {

class Obstacle : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

bool contains(const Type& type, Type::Kind kind) {
  return type.kind == kind || std::any_of(type.parts.begin(), type.parts.end(),
                                          [&](const Type& part) { return contains(part, kind); });
}

Type bare(Type type) {
  type.label.clear();
  type.isInout = type.isAutoclosure = false;
  return type;
}

class ProbeMaker {
 public:
  // Types from modules that we have not read are differentiable if `doubt` is Maybe.
  ProbeMaker(const Outline& outline, const TypeTable& types, const Claim& claim,
             const Function& call, const Bindings& bindings, Answer doubt)
      : outline_(outline), types_(types), claim_(claim), bindings_(bindings), doubt_(doubt) {
    probe_ = {.call = call, .accessor = claim.attribute.accessor, .rule = claim.rule};
  }

  Probe run() && {
    const Function& call = probe_.call;
    if (call.isAsync) throw Obstacle("Swift cannot differentiate a call of an 'async' function");
    place();
    if (call.scope) probe_.host = concrete(named("Self"));
    probe_.hasSelf = call.scope && !call.isStatic && call.kind != Function::Kind::Init;
    if (probe_.hasSelf) addInput("self", *probe_.host, call.isMutating, selfPosition, true);
    for (std::size_t i = 0; i < call.parameters.size(); ++i) addArgument(i);
    addResults();
    chooseRoutes();
    return std::move(probe_);
  }

 private:
  [[nodiscard]] Type concrete(const Type& type) const {
    return types_.concrete(type, probe_.call.scope, bindings_);
  }
  [[nodiscard]] bool isDifferentiable(const Type& type) const {
    return types_.conforms(type, named("Differentiable")) >= doubt_;
  }

  void place() {
    const Function& call = probe_.call;
    probe_.file = call.file;
    probe_.condition =
        both(claim_.attribute.condition, outline_.files[call.file].conditionOf(call.keyword));
    probe_.isMainActor = call.isMainActor;
    if (call.scope) {
      const Scope& scope = outline_.scopes[*call.scope];
      const Scope* host = types_.declarationOf(scope.path);
      probe_.isMainActor |= scope.isMainActor || (host != nullptr && host->isMainActor);
    }
    std::vector<std::string> choices;
    for (const auto& [name, type] : bindings_) {
      choices.push_back(name + " = " + spell(type));
      const Scope* chosen = types_.declarationOf(type);
      if (chosen == nullptr || chosen->file == standardLibraryFile) continue;
      probe_.condition = both(probe_.condition, chosen->condition);
      const File& own = outline_.files[call.file];
      const bool isLater = outline_.files[chosen->file].module != own.module &&
                           !imports(own, outline_.files[chosen->file].module);
      if (isLater || chosen->visibility == Visibility::File) probe_.file = chosen->file;
    }
    probe_.instance = fmt::format("{}", fmt::join(choices, ", "));
  }

  static bool imports(const File& file, const std::string& module) {
    for (std::size_t i = 1; i < file.tokens.size(); ++i) {
      if (file.tokens[i - 1].is("import") && file.tokens[i].is(module)) return true;
    }
    return false;
  }

  std::size_t addInput(std::string name, const Type& type, bool isInout, Position position,
                       bool mayBeInferred) {
    if (contains(type, Type::Kind::Unknown))
      throw Obstacle(fmt::format("wrtcheck cannot read the type of '{}'", name));
    const std::vector<Position>& given = claim_.attribute.wrt;
    const bool isWrt = given.empty() ? mayBeInferred && isDifferentiable(type)
                                     : std::count(given.begin(), given.end(), position) > 0;
    if (isWrt) probe_.wrt.push_back(probe_.inputs.size());
    probe_.inputs.push_back({std::move(name), bare(type), isInout});
    return probe_.inputs.size() - 1;
  }

  void addArgument(std::size_t index) {
    const Parameter& parameter = probe_.call.parameters[index];
    const Type type = concrete(parameter.type);
    const Type plain = types_.expanded(type);
    const auto position = static_cast<Position>(index);
    const std::string name = parameter.name.empty() ? fmt::format("${}", index) : parameter.name;
    const Scope* declaration = types_.declarationOf(type);
    const bool isProtocol = declaration != nullptr && declaration->kind == Scope::Kind::Protocol;
    if (type.kind == Type::Kind::Member && type.name == "Type") {
      probe_.arguments.push_back({parameter.label, std::nullopt, spell(type.parts[0]) + ".self"});
    } else if (type.isAutoclosure && !plain.parts.empty()) {
      probe_.arguments.push_back(
          {parameter.label, addInput(name, plain.parts.back(), false, position, false)});
    } else if (parameter.defaultValue && (plain.kind == Type::Kind::Function || isProtocol)) {
      return;
    } else if (plain.kind == Type::Kind::Function) {
      addClosure(parameter.label, name, plain, position);
    } else {
      const Type value = isProtocol ? conformerOf(type) : type;
      const bool mayBeInferred = !parameter.isExistential && !isProtocol;
      for (int i = 0; i < (parameter.isVariadic ? 2 : 1); ++i) {
        probe_.arguments.push_back(
            {i == 0 ? parameter.label : "",
             addInput(parameter.isVariadic ? fmt::format("{}[{}]", name, i) : name, value,
                      type.isInout, position, mayBeInferred)});
      }
    }
  }

  [[nodiscard]] Type conformerOf(const Type& protocol) const {
    const Function generic{
        .generics = {"T"},
        .requirements = {{Requirement::Kind::Conformance, named("T"), protocol}}};
    const std::vector<Bindings> choices = types_.instantiations(generic, {});
    if (choices.empty()) throw Obstacle("no type in the sources conforms to " + spell(protocol));
    return choices.front().at("T");
  }

  // A smooth function of its arguments where the types allow one, and otherwise a constant.
  void addClosure(const std::string& label, const std::string& name, const Type& type,
                  Position position) {
    const Type& result = type.parts.back();
    const bool isScalar = types_.conforms(result, named("BinaryFloatingPoint")) == Answer::Yes;
    std::vector<std::string> parameters;
    std::vector<std::string> alike;
    for (std::size_t i = 0; i + 1 < type.parts.size(); ++i) {
      const Type part = bare(type.parts[i]);
      parameters.push_back(
          fmt::format("x{}: {}{}", i, type.parts[i].isInout ? "inout " : "", spell(part)));
      if (spell(part) == spell(result)) alike.push_back(fmt::format("x{}", i));
    }
    Probe::Argument argument{
        label, std::nullopt,
        fmt::format("{{ ({}) -> {} in ", fmt::join(parameters, ", "), spell(result))};
    if (!alike.empty()) {
      argument.code +=
          isScalar ? fmt::format("0.25 * {} * {} + {}", alike[0], alike.back(), alike.back())
                   : alike.back();
    } else if (!result.isVoid()) {
      argument.input = addInput(name + "(...)", result, false, position, false);
    }
    probe_.arguments.push_back(std::move(argument));
  }

  void addResults() {
    probe_.returned = bare(concrete(probe_.call.result));
    const Type plain = types_.expanded(probe_.returned);
    if (contains(plain, Type::Kind::Unknown) || contains(plain, Type::Kind::Some))
      throw Obstacle("the type of its result is not written out; name it in the declaration");
    if (plain.kind == Type::Kind::Tuple) {
      for (std::size_t i = 0; i < plain.parts.size(); ++i) {
        const Type& part = plain.parts[i];
        if (!isDifferentiable(part)) continue;
        probe_.results.push_back({"result." + (part.label.empty() ? std::to_string(i) : part.label),
                                  bare(part), std::nullopt, i});
      }
    } else if (types_.conforms(plain, named("Differentiable")) != Answer::No) {
      probe_.results.push_back({"result", probe_.returned});
    }
    std::vector<std::size_t> order = probe_.wrt;
    if (probe_.hasSelf && !order.empty() && order.front() == 0)
      std::rotate(order.begin(), order.begin() + 1, order.end());
    for (const std::size_t input : order) {
      const Probe::Input& each = probe_.inputs[input];
      if (each.isInout) probe_.results.push_back({each.name, each.type, input});
    }
    if (probe_.wrt.empty()) throw Obstacle("wrtcheck sees no differentiable parameter");
    if (probe_.results.empty()) throw Obstacle("wrtcheck sees no differentiable result");
  }

  void chooseRoutes() {
    const Function& call = probe_.call;
    probe_.routes = {Route::Compiler};
    if (call.scope && !claim_.rule) {
      const bool isPlain =
          std::none_of(call.parameters.begin(), call.parameters.end(), [](const Parameter& each) {
            return contains(each.type, Type::Kind::Function) || each.isVariadic;
          });
      probe_.usesWitness = outline_.scopes[*call.scope].kind == Scope::Kind::Protocol && isPlain &&
                           call.kind == Function::Kind::Named && probe_.hasSelf &&
                           call.generics.empty() && claim_.attribute.requirements.empty();
    }
    const bool isVariadic = std::any_of(call.parameters.begin(), call.parameters.end(),
                                        [](const Parameter& each) { return each.isVariadic; });
    if (!claim_.rule || isVariadic) return;
    const Type pair = types_.expanded(concrete(outline_.functions[*claim_.rule].result));
    if (!pair.parts.empty() && pair.parts.back().label == "differential") {
      probe_.routes = {Route::Differential};
    } else {
      probe_.routes = {Route::Pullback, Route::Compiler};
    }
  }

  const Outline& outline_;
  const TypeTable& types_;
  const Claim& claim_;
  const Bindings& bindings_;
  Answer doubt_;
  Probe probe_;
};

// Equal for probes that would make the same call.
std::string keyOf(const Probe& probe) {
  std::string key =
      fmt::format("{} {} {} {} {}", static_cast<int>(probe.accessor), probe.condition, probe.wrt,
                  probe.results.size(), probe.routes.front() == Route::Differential);
  for (const Probe::Input& input : probe.inputs) key += " " + spell(input.type);
  return key + spell(probe.returned);
}

void planClaim(const Outline& outline, const TypeTable& types, std::size_t declaration,
               const Claim& claim, std::set<std::string>& keys, Plan& plan) {
  const std::vector<Bindings> instantiations =
      types.instantiations(claim.calls.front(), claim.attribute.requirements);
  if (instantiations.empty()) {
    throw Obstacle(
        "no type in the sources meets its generic requirements; declare one, or a differentiable "
        "function that calls it with concrete types");
  }
  for (const Bindings& bindings : instantiations) {
    std::optional<std::size_t> previous;
    for (const Function& call : claim.calls) {
      for (const Answer doubt : {Answer::Maybe, Answer::Yes}) {
        Probe probe;
        try {
          probe = ProbeMaker(outline, types, claim, call, bindings, doubt).run();
        } catch (const Obstacle&) {
          if (doubt == Answer::Maybe) throw;
          continue;
        }
        const auto guess = static_cast<std::size_t>(&call - claim.calls.data());
        if (!keys.insert(keyOf(probe) + std::string(guess, '?')).second) continue;
        probe.declaration = declaration;
        probe.replaces = std::exchange(previous, plan.probes.size());
        plan.probes.push_back(std::move(probe));
      }
    }
  }
}

}  // namespace

Plan planProbes(const Outline& outline, const TypeTable& types,
                std::vector<Declaration> declarations) {
  Plan plan{std::move(declarations)};
  plan.obstacles.resize(plan.declarations.size());
  for (std::size_t i = 0; i < plan.declarations.size(); ++i) {
    std::set<std::string> keys;
    for (const Claim& claim : plan.declarations[i].claims) {
      try {
        planClaim(outline, types, i, claim, keys, plan);
      } catch (const Obstacle& obstacle) {
        plan.obstacles[i] = obstacle.what();
      }
    }
  }
  return plan;
}

}  // namespace wrtcheck::gradcheck
