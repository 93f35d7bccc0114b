#include <algorithm>
#include <utility>

#include "generators/program/edits/editor.h"

namespace wrtcheck::generators::edits {
namespace {

void makeFree(Program& program, Function& function) {
  if (isSetter(function) || setterOf(program, function.id) != nullptr)
    throw Invalid("it is a place");
  walkProgram(program, [&](Expression& each) {
    if (each.is(ExpressionKind::Closure) && each.id == function.id)
      each.kind = ExpressionKind::Reference;
  });
  for (Function& each : program.functions) {
    walkBlocks(each.body, [&](Block& block) {
      std::erase_if(block,
                    [&](const Statement& statement) { return statement.function == function.id; });
    });
  }
  function.role = Role::Free;
  function.host = {};
  function.placement = Placement::Default;
  for (Generic& generic : function.generics) generic.origin = Generic::Origin::Own;
  if (program.probe && program.probe->function.id == function.id) program.root = function.id;
}

void stopThrowing(Program& program, Function& function) {
  function.effect = Function::Effect::None;
  walkProgram(program, [&](Expression& each) {
    if (each.kind < ExpressionKind::Try || each.operands[0].id != function.id) return;
    if (each.is(ExpressionKind::OptionalTry)) {
      each.kind = ExpressionKind::Inject;
    } else {
      each = Expression(each.operands[0]);
    }
  });
}

// With the argument that it has at its first use.
void instantiate(Program& program, Id function, std::size_t position) {
  const std::set<Id> family = familyOf(program, function);
  const Generic generic = functionOf(program, function).generics.at(position);
  std::optional<Type> argument;
  walkProgram(program, [&](Expression& each) {
    if (!refersToFunction(each) || !family.contains(each.id)) return;
    const std::vector<Generic>& generics = functionOf(program, each.id).generics;
    const auto offset = std::ranges::find(generics, generic.id, &Generic::id) - generics.begin();
    const Type given = each.typeArguments.at(static_cast<std::size_t>(offset));
    if (!argument) argument = given;
    each.typeArguments.erase(each.typeArguments.begin() + offset);
  });
  for (const Id member : family) {
    std::erase_if(functionIn(program, member).generics,
                  [&](const Generic& each) { return each.id == generic.id; });
  }
  const Program before = program;
  rewriteTypes(program, [&](Type& type) {
    type = substitute(before, type, {generic}, {argument.value_or(Type{TypeKind::Float})});
  });
}

// What was `inout` becomes a variable of the body.
void passByValue(Program& program, Function& function, std::size_t position) {
  Parameter& parameter = function.parameters.at(position);
  const bool inout = parameter.passing == Passing::Inout;
  parameter.passing = Passing::Value;
  if (!inout || function.body.empty()) return;
  const Variable copy{parameter.id, parameter.type};
  parameter.id = unusedId(program);
  function.body.insert(
      function.body.begin(),
      {StatementKind::Var, {{ExpressionKind::Variable, copy.type, {}, parameter.id}}, {copy}});
}

void dropResult(Program& program, Function& function) {
  function.result = {};
  walkStatements(function.body, [](Statement& each) {
    if (each.is(StatementKind::Return)) each.expressions.clear();
  });
  if (!function.body.empty() && function.body.back().is(StatementKind::Return))
    function.body.pop_back();
  walkProgram(program, [&](Expression& each) {
    if (refersToFunction(each) && each.id == function.id) each.type = {};
  });
}

void editFunction(Editor& editor, const Function& original) {
  using Change = std::function<void(Program&, Function&)>;
  const auto alone = [&](std::string_view name, std::uint64_t detail, const Change& change) {
    editor.offer(name, original.id, detail,
                 [&](Program& program) { change(program, functionIn(program, original.id)); });
  };
  const auto together = [&](std::string_view name, std::uint64_t detail, const Change& change) {
    if (original.implements != 0) return;
    editor.offer(name, original.id, detail, [&](Program& program) {
      for (const Id member : familyOf(program, original.id))
        change(program, functionIn(program, member));
    });
  };
  alone("attribute", 0, [](Program&, Function& each) { each.attribute = false; });
  together("attributes", 0, [](Program&, Function& each) { each.attribute = false; });
  together("second attribute", 0, [](Program&, Function& each) { each.secondAttribute = false; });
  alone("retroactive", 0, [](Program&, Function& each) { each.retroactive = false; });
  alone("unregister", 0,
        [](Program&, Function& each) { each.registration = Function::Registration::None; });
  alone("reveal", 0,
        [](Program&, Function& each) { each.registration = Function::Registration::Visible; });
  together("inlining", 0,
           [](Program&, Function& each) { each.inlining = Function::Inlining::Default; });
  together("inlinable", 0,
           [](Program&, Function& each) { each.inlining = Function::Inlining::Inlinable; });
  alone("own inlining", 0,
        [](Program&, Function& each) { each.inlining = Function::Inlining::Default; });
  alone("placement", 0, [](Program&, Function& each) { each.placement = Placement::Default; });
  alone("yields", 0, [](Program&, Function& each) { each.yields = false; });
  alone("body", 0, [](Program&, Function& each) { each.body.clear(); });
  alone("free", 0, makeFree);
  together("method", 0, [](Program&, Function& each) {
    each.role = isSetter(each) ? Role::Setter : Role::Method;
  });
  together("throws", 0, stopThrowing);
  together("untyped", 0, [](Program&, Function& each) {
    each.effect = std::min(each.effect, Function::Effect::Throws);
  });
  together("result", 0, dropResult);
  if (original.implements != 0) {
    alone("remove", 0, [&](Program& program, Function&) {
      std::erase_if(program.functions,
                    [&](const Function& each) { return each.id == original.id; });
    });
  }
  for (std::size_t i = 0; i < original.parameters.size(); ++i) {
    const Id id = original.parameters[i].id;
    alone("parameter", id,
          [&](Program& program, Function&) { dropParameter(program, original.id, i); });
    together("by value", id,
             [&](Program& program, Function& each) { passByValue(program, each, i); });
    together("wrt", id, [&](Program&, Function& each) { each.parameters.at(i).wrt = true; });
    alone("default", id, [&](Program& program, Function& each) {
      const std::optional<Expression> fallback =
          std::exchange(each.parameters[i].fallback, std::nullopt);
      walkProgram(program, [&](Expression& call) {
        const bool omits = call.is(ExpressionKind::Call) && call.id == each.id &&
                           call.operands[i].is(ExpressionKind::Omitted);
        if (fallback && omits) call.operands[i] = *fallback;
      });
    });
  }
  for (std::size_t i = 0; i < original.generics.size(); ++i) {
    const Id id = original.generics[i].id;
    const auto loosen = [&](std::string_view name, void (*change)(Generic&)) {
      together(name, id, [&](Program&, Function& each) {
        for (Generic& generic : each.generics) {
          if (generic.id == id) change(generic);
        }
      });
    };
    alone("instantiate", id,
          [&](Program& program, Function&) { instantiate(program, original.id, i); });
    loosen("pin", [](Generic& each) { each = {each.id, each.origin, each.bound, each.protocol}; });
    loosen("bound", [](Generic& each) { each = {each.id, each.origin, {}, each.protocol}; });
    loosen("protocol", [](Generic& each) { each.protocol = 0; });
  }
}

}  // namespace

void editFunctions(Editor& editor) {
  for (const Function& function : editor.original.functions) editFunction(editor, function);
  editor.offer("all attributes", 0, 0, [](Program& program) {
    for (Function& each : program.functions)
      each.attribute &= isDispatched(program, each) || each.implements != 0;
  });
}

}  // namespace wrtcheck::generators::edits
