#include <algorithm>
#include <utility>

#include "generators/program/edits/shrinker.h"

namespace wrtcheck::generators::edits {
namespace {

void makeFree(Program& program, Function& function) {
  require(!isSetter(function) && setterOf(program, function.id) == nullptr, "it is no place");
  walkProgram(program, [&](Expression& each) {
    if (each.is<Closure>() && functionNamedBy(each) == function.id) {
      each = {each.type, Reference{function.id}};
    }
  });
  for (Function& each : program.functions) {
    walkBlocks(each.body, [&](Block& block) {
      std::erase_if(block, [&](const Statement& statement) {
        const auto* local = statement.as<LocalFunction>();
        return local != nullptr && local->function == function.id;
      });
    });
  }
  function.role = Role::Free;
  function.host = {};
  function.placement = Placement::Default;
  for (Generic& generic : function.generics) generic.origin = Generic::Origin::Own;
  if (program.probe && functionNamedBy(program.probe->function) == function.id) {
    program.root = function.id;
  }
}

void stopThrowing(Program& program, Function& function) {
  function.effect = Function::Effect::None;
  walkProgram(program, [&](Expression& each) {
    if (!isTry(each)) return;
    auto& attempt = each.get<Unary>();
    if (functionNamedBy(*attempt.operand) != function.id) return;
    if (attempt.op == UnaryOp::OptionalTry) {
      attempt.op = UnaryOp::Inject;
    } else {
      each = *attempt.operand;
    }
  });
}

// With the argument that it has at its first use.
void instantiate(Program& program, FunctionId function, const Generic& generic) {
  const std::set<FunctionId> family = familyOf(program, function);
  std::optional<Type> argument;
  const auto take = [&](FunctionId named, std::vector<Type>& arguments) {
    if (!family.contains(named)) return;
    const std::vector<Generic>& generics = functionOf(program, named).generics;
    const auto position = static_cast<std::size_t>(
        std::ranges::find(generics, generic.id, &Generic::id) - generics.begin());
    if (!argument && position < arguments.size()) argument = arguments[position];
    eraseAt(arguments, position);
  };
  walkProgram(program, [&](Expression& each) {
    if (auto* call = each.as<Call>()) take(call->function, call->typeArguments);
    if (auto* named = each.as<Reference>()) take(named->function, named->typeArguments);
  });
  for (const FunctionId member : family) {
    std::erase_if(functionIn(program, member).generics,
                  [&](const Generic& each) { return each.id == generic.id; });
  }
  const Program before = program;
  rewriteTypes(program, [&](Type& type) {
    type = substitute(before, type, {generic}, {argument.value_or(TypeKind::Float)});
  });
}

Parameter& parameterAt(Function& function, std::size_t position) {
  require(position < function.parameters.size(), "it has that parameter");
  return function.parameters[position];
}

// What was `inout` becomes a variable of the body.
void passByValue(Program& program, Function& function, std::size_t position) {
  Parameter& parameter = parameterAt(function, position);
  const bool inout = std::exchange(parameter.passing, Passing::Value) == Passing::Inout;
  if (!inout || function.body.empty()) return;
  const Variable copy{parameter.id, parameter.type};
  parameter.id = FreshIds(program).next<VariableId>();
  function.body.insert(function.body.begin(), varOf(copy, refTo(parameter)));
}

void dropResult(Program& program, Function& function) {
  function.result = {};
  walkStatements(function.body, [](Statement& each) {
    if (auto* exit = each.as<Return>()) exit->value.reset();
  });
  if (!function.body.empty() && function.body.back().is<Return>()) function.body.pop_back();
  walkProgram(program, [&](Expression& each) {
    if (each.is<Call>() && functionNamedBy(each) == function.id) each.type = {};
  });
}

void dropDefault(Program& program, Function& function, std::size_t position) {
  const std::optional<Expression> fallback =
      std::exchange(function.parameters[position].fallback, std::nullopt);
  if (!fallback) return;
  walkProgram(program, [&](Expression& each) {
    auto* call = each.as<Call>();
    if (call == nullptr || call->function != function.id) return;
    if (call->arguments[position].is<Omitted>()) call->arguments[position] = *fallback;
  });
}

class FunctionShrinks {
 public:
  FunctionShrinks(Shrinker& shrinker, const Function& original)
      : shrinker_(shrinker), original_(original) {}

  void offerAll() {
    offerForAttributes();
    alone("default-placement", {}, [](Program&, Function& each) { each.placement = {}; });
    if (original_.yields) {
      alone("plain-getter", {}, [](Program&, Function& each) { each.yields = false; });
    }
    alone("remove-body", {}, [](Program&, Function& each) { each.body.clear(); });
    alone("make-free-function", {}, makeFree);
    together("make-method", {}, [](Program&, Function& each) {
      each.role = isSetter(each) ? Role::Setter : Role::Method;
    });
    if (original_.effect != Function::Effect::None) {
      together("no-throws", {}, stopThrowing);
      together("untyped-throws", {},
               [](Program&, Function& each) { each.effect = Function::Effect::Throws; });
    }
    if (original_.async)
      together("no-async", {}, [](Program&, Function& each) { each.async = false; });
    together("remove-result", {}, dropResult);
    if (original_.implements) {
      alone("remove-implementation", {}, [&](Program& program, Function&) {
        std::erase_if(program.functions,
                      [&](const Function& each) { return each.id == original_.id; });
      });
    }
    for (std::size_t i = 0; i < original_.parameters.size(); ++i) offerForParameter(i);
    for (const Generic& generic : original_.generics) offerForGeneric(generic);
  }

 private:
  using Change = std::function<void(Program&, Function&)>;

  void alone(std::string_view name, Key detail, const Change& change) {
    shrinker_.offer(name, Key(original_.id, detail),
                    [&](Program& program) { change(program, functionIn(program, original_.id)); });
  }

  // For its whole family.
  void together(std::string_view name, Key detail, const Change& change) {
    if (original_.implements) return;
    shrinker_.offer(name, Key(original_.id, detail), [&](Program& program) {
      for (const FunctionId member : familyOf(program, original_.id)) {
        change(program, functionIn(program, member));
      }
    });
  }

  void offerForAttributes() {
    using enum Function::Inlining;
    const Change noAttribute = [](Program&, Function& each) { each.attribute = false; };
    const Change noInlining = [](Program&, Function& each) { each.inlining = Default; };
    if (original_.attribute) alone("remove-attribute", {}, noAttribute);
    together("remove-attributes", {}, noAttribute);
    together("remove-second-attribute", {},
             [](Program&, Function& each) { each.secondAttribute = false; });
    if (original_.registration != Function::Registration::None) {
      alone("derivative-in-library", {},
            [](Program&, Function& each) { each.retroactive = false; });
      alone("remove-derivative", {}, [](Program&, Function& each) { each.registration = {}; });
      alone("differentiable-body", {},
            [](Program&, Function& each) { each.registration = Function::Registration::Visible; });
    }
    if (original_.inlining == Default) return;
    alone("remove-inlining", {}, noInlining);
    together("remove-inlinings", {}, noInlining);
    together("make-inlinable", {}, [](Program&, Function& each) { each.inlining = Inlinable; });
  }

  void offerForParameter(std::size_t i) {
    const Parameter& parameter = original_.parameters[i];
    const Key key(parameter.id);
    alone("remove-parameter", key,
          [&](Program& program, Function&) { dropParameter(program, original_.id, i); });
    if (parameter.passing != Passing::Value) {
      together("pass-by-value", key,
               [&](Program& program, Function& each) { passByValue(program, each, i); });
    }
    if (!parameter.wrt) {
      together("add-to-wrt", key,
               [&](Program&, Function& each) { parameterAt(each, i).wrt = true; });
    }
    if (parameter.fallback) {
      alone("remove-default", key,
            [&](Program& program, Function& each) { dropDefault(program, each, i); });
    }
  }

  void offerForGeneric(const Generic& generic) {
    const Key key(generic.id);
    const auto loosen = [&](std::string_view name, void (*change)(Generic&)) {
      together(name, key, [&](Program&, Function& function) {
        for (Generic& each : function.generics) {
          if (each.id == generic.id) change(each);
        }
      });
    };
    alone("specialize-function", key,
          [&](Program& program, Function&) { instantiate(program, original_.id, generic); });
    loosen("remove-same-type", [](Generic& each) {
      each = {each.id, each.origin, each.bound, each.protocol};
    });
    loosen("remove-where-clause", [](Generic& each) {
      each = {each.id, each.origin, {}, each.protocol};
    });
    loosen("remove-protocol-bound", [](Generic& each) { each.protocol.reset(); });
  }

  Shrinker& shrinker_;
  const Function& original_;
};

}  // namespace

void shrinkFunctions(Shrinker& shrinker) {
  for (const Function& function : shrinker.original.functions) {
    FunctionShrinks(shrinker, function).offerAll();
  }
  shrinker.offer("remove-all-attributes", {}, [](Program& program) {
    for (Function& each : program.functions) {
      each.attribute &= isDispatched(program, each) || each.implements.has_value();
    }
  });
}

}  // namespace wrtcheck::generators::edits
