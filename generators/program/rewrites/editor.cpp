#include "generators/program/rewrites/editor.h"

#include <algorithm>

#include "generators/program/rewrites/activity.h"

namespace wrtcheck::generators::rewrites {
namespace {

Slot operandSlot(const Program& program, const Expression& whole, std::size_t position) {
  const auto pick = [&](Slot first, Slot others) { return position == 0 ? first : others; };
  return match(
      whole,
      [&](const Unary& node) { return node.op == UnaryOp::Unwrap ? Slot::Base : Slot::Operand; },
      [&](const EnumCase&) { return Slot::Operand; },
      [&](const Binary& node) {
        if (node.op == BinaryOp::Index) return pick(Slot::Base, Slot::Index);
        const bool maps = node.op == BinaryOp::Map || node.op == BinaryOp::PlainMap;
        return maps ? pick(Slot::Base, Slot::Callee) : pick(Slot::Left, Slot::Right);
      },
      [&](const Ternary&) { return pick(Slot::Condition, Slot::Branch); },
      [&](const Fused&) { return pick(Slot::Receiver, Slot::Argument); },
      [&](const Reduce&) {
        return pick(Slot::Base, position == 1 ? Slot::Argument : Slot::Callee);
      },
      [&](const TupleLiteral&) { return Slot::Element; },
      [&](const ArrayLiteral&) { return Slot::Element; },
      [&](const Math&) { return Slot::Argument; }, [&](const Construct&) { return Slot::Argument; },
      [&](const Call& node) {
        return pick(hasSelf(functionOf(program, node.function)) ? Slot::Receiver : Slot::Argument,
                    Slot::Argument);
      },
      [&](const Apply&) { return pick(Slot::Callee, Slot::Argument); },
      [&](const Reference&) { return Slot::Receiver; }, [&](const auto&) { return Slot::Base; });
}

Slot expressionSlot(const Statement& statement, std::size_t position) {
  if (statement.is<Update>()) return position == 0 ? Slot::Target : Slot::Value;
  const bool tests = statement.is<If>() || statement.is<Guard>() || statement.is<Switch>();
  return tests || position > 0 ? Slot::Condition : Slot::Value;
}

Slot blockSlot(const Statement& statement, std::size_t position) {
  if (statement.is<If>()) return position == 0 ? Slot::Then : Slot::Else;
  if (statement.is<Guard>()) return Slot::Else;
  if (statement.is<Switch>()) return Slot::Case;
  return position == 0 ? Slot::Body : Slot::Handler;
}

// Whether the parent changes this operand.
bool isWritten(const Program& program, const Cursor& operand) {
  const Cursor& parent = *operand.parent;
  const std::size_t position = operand.position;
  if (parent.is<Update>()) return position == 0 || parent.is(UpdateOp::Swap);
  if (parent.written) return position == 0;
  if (const auto* call = parent.as<Call>()) {
    return functionOf(program, call->function).parameters[position].passing == Passing::Inout;
  }
  const auto* applied = parent.as<Apply>();
  return applied != nullptr && position > 0 &&
         applied->callee->type.parameters()[position - 1].is(TypeKind::Inout);
}

// Makes the cursors of a program.
class Lister {
 public:
  Lister(Program& program, std::deque<Cursor>& places, std::deque<Declared>& variables,
         std::deque<std::vector<Generic>>& generics)
      : program_(program), places_(places), variables_(variables), generics_(generics) {}

  void listAll() {
    for (Nominal& nominal : program_.nominals) {
      Cursor& at = open(&nominal);
      if (nominal.generic) {
        generics_.back().push_back(
            {*nominal.generic, Generic::Origin::Host,
             nominal.conditional ? Generic::Bound::Attribute : Generic::Bound::Declaration});
      }
      listEach(nominal.fields, at);
    }
    for (Conformance& conformance : program_.conformances) open(&conformance);
    for (Function& each : program_.functions) {
      if (!isNested(each)) function(each, nullptr);
    }
    if (program_.probe) {
      Probe& probe = *program_.probe;
      Cursor& at = open(&probe);
      listEach(probe.driver, at);
      expression(probe.function, at, Slot::Callee, 0);
      for (std::size_t i = 0; i < probe.inputs.size(); ++i) {
        expression(probe.inputs[i], at, Slot::Input, i);
      }
    }
    for (Cursor& each : places_) link(each);
    for (Cursor& each : places_) {
      if (each.is<Function>() && each.parent != nullptr) each.captures = freeVariables(each);
    }
  }

 private:
  Cursor& open(decltype(Cursor::node) node, Cursor* parent = nullptr, Slot slot = Slot::Declaration,
               std::size_t position = 0) {
    const std::size_t index = places_.size();
    Cursor& at =
        places_.emplace_back(Cursor{node, &program_, index, index + 1, parent, slot, position});
    if (parent == nullptr) {
      at.generics = at.is<Function>() ? &at.get<Function>().generics : &generics_.emplace_back();
      return at;
    }
    at.generics = parent->generics;
    parent->children.push_back(&at);
    at.function = parent->is<Function>() ? parent : parent->function;
    at.outermost = parent->outermost;
    for (Cursor* outer = parent; outer != nullptr; outer = outer->parent) outer->end = at.end;
    return at;
  }

  template <class Item>
  void listEach(std::vector<Item>& items, Cursor& parent) {
    for (std::size_t i = 0; i < items.size(); ++i) open(&items[i], &parent, Slot::Declaration, i);
  }

  // No name hides another, so the last declaration of a name is the one in scope.
  void declare(Variable variable, Cursor& at) {
    Declared& declared = variables_.emplace_back(Declared{std::move(variable), &at});
    at.declares.push_back(&declared);
    scope_[declared.variable.id] = &declared;
  }

  void function(Function& code, Cursor* parent) {
    Cursor& at = open(&code, parent);
    if (parent == nullptr) at.outermost = &at;
    functions_[code.id] = &at;
    listEach(code.generics, at);
    for (std::size_t i = 0; i < code.parameters.size(); ++i) {
      Parameter& parameter = code.parameters[i];
      Cursor& inner = open(&parameter, &at, Slot::Declaration, i);
      if (parameter.fallback) expression(*parameter.fallback, inner, Slot::Default, 0);
      declare({parameter.id, parameter.type}, inner);
    }
    block(code.body, at, Slot::Body);
  }

  void block(Block& statements, Cursor& parent, Slot slot) {
    for (std::size_t i = 0; i < statements.size(); ++i) {
      Statement& statement = statements[i];
      Cursor& at = open(&statement, &parent, slot, i);
      at.block = &statements;
      std::size_t position = 0;
      for (Expression* each : expressionsOf(statement)) {
        expression(*each, at, expressionSlot(statement, position), position);
        ++position;
      }
      for (const Variable* each : variablesOf(statement)) declare(*each, at);
      position = 0;
      for (Block* each : blocksOf(statement)) block(*each, at, blockSlot(statement, position++));
      if (const auto* local = statement.as<LocalFunction>()) {
        function(functionIn(program_, local->function), &at);
      }
    }
  }

  void expression(Expression& node, Cursor& parent, Slot slot, std::size_t position) {
    Cursor& at = open(&node, &parent, slot, position);
    at.written = isWritten(program_, at);
    if (const auto* name = node.as<VariableRef>()) {
      at.variable = scope_.at(name->variable);
      at.variable->uses.push_back(&at);
    } else if (const auto* closure = node.as<Closure>()) {
      function(functionIn(program_, closure->function), &at);
    }
    std::size_t inner = 0;
    for (Expression* each : operandsOf(node)) {
      expression(*each, at, operandSlot(program_, node, inner), inner);
      ++inner;
    }
  }

  void link(Cursor& at) {
    if (!at.is<Expression>()) return;
    if (const auto named = functionNamedBy(at.get<Expression>())) {
      at.callee = at.is<Closure>() ? at.children.front() : functions_.at(*named);
      at.callee->uses.push_back(&at);
    }
  }

  Program& program_;
  std::deque<Cursor>& places_;
  std::deque<Declared>& variables_;
  std::deque<std::vector<Generic>>& generics_;
  std::map<VariableId, Declared*> scope_;
  std::map<FunctionId, Cursor*> functions_;
};

}  // namespace

Editor::Editor(Program original) : program(std::move(original)), ids_(program) {
  Lister(program, places_, variables_, generics_).listAll();
  findActivity(places_);
}

const Cursor& Editor::placeOf(FunctionId function) const {
  const auto found = std::ranges::find_if(places_, [&](const Cursor& each) {
    return each.is<Function>() && each.get<Function>().id == function;
  });
  require(found != places_.end(), "the function is written");
  return *found;
}

Editor::Splice& Editor::spliceAt(const Cursor& at) {
  const Cursor* statement = at.enclosing<Statement>();
  if (statement == nullptr) throw Invalid("it is in a statement");
  return splices_[statement->index];
}

void Editor::insertBefore(const Cursor& at, Statement statement) {
  spliceAt(at).before.push_back(std::move(statement));
}

void Editor::insertAfter(const Cursor& at, Statement statement) {
  spliceAt(at).after.push_back(std::move(statement));
}

void Editor::replaceStatement(const Cursor& at, Block statements) {
  spliceAt(at).instead = std::move(statements);
}

void Editor::add(Function function) { added_.push_back(std::move(function)); }

Function& Editor::added(FunctionId function) {
  const auto found = std::ranges::find(added_, function, &Function::id);
  require(found != added_.end(), "it has been added");
  return *found;
}

Program Editor::finish() && {
  for (auto& [index, splice] : splices_) {
    const Cursor& at = places_[index];
    const auto position = at.block->begin() + static_cast<std::ptrdiff_t>(at.position);
    const Block middle = splice.instead.value_or(Block{*position});
    Block& all = splice.before;
    all.insert(all.end(), middle.begin(), middle.end());
    all.insert(all.end(), splice.after.begin(), splice.after.end());
    at.block->insert(at.block->erase(position), all.begin(), all.end());
  }
  program.functions.insert(program.functions.end(), added_.begin(), added_.end());
  normalizeCopies(program);
  return std::move(program);
}

}  // namespace wrtcheck::generators::rewrites
