#include "generators/program/rewrites/facts.h"

#include <algorithm>
#include <utility>

#include "generators/program/rewrites/topics.h"
#include "model/program/stored_names.h"

namespace wrtcheck::generators::rewrites {
namespace {

std::string_view categoryOf(const Cursor& at) {
  if (at.is<Expression>()) return "expression";
  if (at.is<Statement>()) return "statement";
  if (at.is<Function>()) return "function";
  if (at.is<Nominal>()) return "nominal";
  return at.is<Probe>() ? "probe" : "";
}

// Null for a place without one.
const Type* typeAt(const Cursor& at) {
  if (const auto* expression = at.as<Expression>()) return &expression->type;
  if (const auto* parameter = at.as<Parameter>()) return &parameter->type;
  if (const auto* field = at.as<Field>()) return &field->type;
  const bool hasOperand = at.is<Statement>() && !at.children.empty();
  return hasOperand && at.children[0]->is<Expression>() ? typeAt(*at.children[0]) : nullptr;
}

bool isControlFlow(std::string_view word) {
  return word == "branch" || word == "loop" || word == "try" || word == "fatal-error" ||
         word == "throw" || word == "do" || word == "defer" || word == "force-unwrap";
}

bool isCall(const Cursor& at) { return at.is<Call>() || at.is<Apply>(); }

}  // namespace

FactFinder::FactFinder(const Editor& editor) : editor_(editor), types_(editor.places().size()) {
  kinds_.reserve(editor.places().size());
  for (const Cursor& each : editor.places()) kinds_.push_back(kindWords(each));
}

void FactFinder::add(std::string_view prefix, std::string_view word) {
  std::string fact;
  fact.reserve(prefix.size() + word.size());
  facts_.insert(std::move(fact.append(prefix).append(word)));
}

void FactFinder::add(std::string_view prefix, const Words& words) {
  for (const std::string_view word : words) add(prefix, word);
}

void FactFinder::addIf(bool holds, std::string_view word) {
  if (holds) facts_.emplace(word);
}

// The kinds of the statements and expressions in it, apart from those of nested functions.
const Words& FactFinder::contentsOf(const Cursor& at) {
  const auto [entry, isNew] = contents_.try_emplace(at.index);
  Words& words = entry->second;
  if (!isNew) return words;
  for (const Cursor* child : at.children) {
    if (!child->is<Expression>() && !child->is<Statement>()) continue;
    for (const Words* more : {&kindOf(*child), &contentsOf(*child)}) {
      for (const std::string_view word : *more) {
        if (std::ranges::find(words, word) == words.end()) words.push_back(word);
      }
    }
  }
  return words;
}

const Words& FactFinder::typeOf(const Cursor& expression) {
  Words& words = types_[expression.index];
  if (words.empty()) words = typeWords(expression, expression.get<Expression>().type);
  return words;
}

// What all places of a function have.
const Facts& FactFinder::surroundingsOf(const Cursor& at) {
  const auto [entry, isNew] = surroundings_.try_emplace(at.function);
  if (!isNew) return entry->second;
  facts_.clear();
  add("build:", buildWords(editor_.program));
  if (at.function != nullptr) {
    const Cursor& function = *at.function;
    add("function:", kindOf(function));
    add("function:", functionWords(function));
    for (const std::string_view word : contentsOf(function)) {
      if (isControlFlow(word)) add("function:has:", word);
    }
    addIf(function.differentiated, "in:differentiated");
    if (at.outermost != nullptr) {
      const auto& outermost = at.outermost->get<Function>();
      addIf(!outermost.generics.empty(), "in:generic");
      if (!isVoid(outermost.host)) add("host:", typeWords(at, outermost.host));
      if (at.outermost != &function) {
        add("outer:", kindOf(*at.outermost));
        add("outer:", functionWords(*at.outermost));
      }
    }
  }
  return entry->second = std::exchange(facts_, {});
}

void FactFinder::addType(const Cursor& at, const Type& type) {
  add("type:", at.is<Expression>() ? typeOf(at) : typeWords(at, type));
  add("type-has:", partWords(at, type));
}

void FactFinder::addFunction(std::string_view prefix, const Cursor& at) {
  const auto& function = at.get<Function>();
  const std::string start(prefix);
  add(prefix, kindOf(at));
  add(prefix, functionWords(at));
  add(start + "result:", typeWords(at, function.result));
  if (!isVoid(function.host)) add(start + "host:", typeWords(at, function.host));
  for (const Parameter& each : function.parameters) add(start + "takes:", typeWords(at, each.type));
  for (const std::string_view word : contentsOf(at)) {
    if (isControlFlow(word)) add(start + "has:", word);
  }
  for (const Declared* each : at.captures) {
    add(start + "captures:", typeWords(at, each->variable.type));
  }
}

void FactFinder::addVariable(std::string_view prefix, const Declared& variable, const Cursor& at) {
  const Cursor& place = *variable.place;
  add(prefix, kindOf(place));
  if (place.is<Parameter>()) add(prefix, parameterWords(place));
  const auto say = [&](std::string_view word, const auto& test) {
    if (std::ranges::any_of(variable.uses, test)) add(prefix, word);
  };
  const Cursor* statement = at.enclosing<Statement>();
  const Cursor* loop = at.enclosing<Loop>();
  // In a loop that it outlives, all its uses come later too.
  const auto isLater = [&](const Cursor* use) {
    return use->index >= at.end || (loop != nullptr && loop->holds(*use) && !loop->holds(place));
  };
  if (variable.uses.empty()) add(prefix, "unused");
  if (variable.uses.size() > 1) add(prefix, "reused");
  if (place.is<Binding>() && place.declares.size() > 1) add(prefix, "destructured");
  if (loop != nullptr && !loop->holds(place)) add(prefix, "outside-loop");
  say("mutated", [](const Cursor* use) { return use->written; });
  say("captured", [&](const Cursor* use) { return use->function != place.function; });
  if (&at == &place) return;
  say("used-earlier", [&](const Cursor* use) { return use->index < at.index; });
  say("used-later", isLater);
  say("mutated-later", [&](const Cursor* use) { return use->written && isLater(use); });
  say("reused-in-statement", [&](const Cursor* use) {
    return !at.holds(*use) && use->enclosing<Statement>() == statement;
  });
}

// The kinds of expression that its value comes from, seen through variables.
void FactFinder::addSources(std::string_view prefix, const Cursor& at) {
  if (at.variable == nullptr) return add(prefix, kindOf(at));
  const Cursor& place = *at.variable->place;
  if (place.is<Binding>()) {
    addSources(prefix, *place.children[0]);
  } else {
    add(prefix, kindOf(place));
  }
  for (const Cursor* use : at.variable->uses) {
    if (use->slot == Slot::Target && use->parent->is(UpdateOp::Assign)) {
      add(prefix, kindOf(*use->parent->children[1]));
    }
  }
}

// The kinds of place that take its value, seen through variables.
void FactFinder::addUsers(const Cursor& at) {
  const bool declares = !at.declares.empty();
  if (!declares && !at.parent->is<Binding>()) return add("used-by:", kindOf(*at.parent));
  for (const Declared* variable : (declares ? at : *at.parent).declares) {
    for (const Cursor* use : variable->uses) addUsers(*use);
  }
}

void FactFinder::addEnclosing(const Cursor& at) {
  add("parent:", kindOf(*at.parent));
  if (at.slot != Slot::Declaration) add("role:", slotWord(at.slot));
  addIf(at.isInlinable(), "in:inlinable");
  addIf(at.isInClient() && editor_.program.settings.layout != Settings::Layout::OneFile,
        "in:client");
  bool ownFunction = true;
  for (const Cursor* inner = &at; inner->parent != nullptr; inner = inner->parent) {
    const Cursor& outer = *inner->parent;
    addIf(inner->slot == Slot::Default, "in:default-argument");
    addIf(outer.is<Probe>(), "in:probe");
    if (outer.is<Function>()) {
      if (outer.parent != nullptr) add("in:", kindOf(outer));
      ownFunction = false;
    }
    if (!ownFunction || outer.is<Probe>() || outer.is<Nominal>() || outer.is<Parameter>()) continue;
    const bool lazy = outer.is(BinaryOp::And) || outer.is(BinaryOp::Coalesce);
    addIf(lazy && inner->slot == Slot::Right, "in:autoclosure");
    addIf(inner->slot == Slot::Condition, "in:condition");
    if (inner->slot == Slot::Handler) {
      add("in:", "catch");
    } else if (inner->is<Statement>() || inner->slot == Slot::Branch) {
      add("in:", kindOf(outer));
    }
    if (inner->is<Expression>()) add("under:", kindOf(outer));
  }
}

void FactFinder::addOperands(const Cursor& at) {
  std::size_t count = 0;
  for (const Cursor* operand : at.children) {
    if (!operand->is<Expression>()) continue;
    ++count;
    add("operand:", kindOf(*operand));
    add(std::string(slotWord(operand->slot)) + "-is:", kindOf(*operand));
    add("operand-type:", typeOf(*operand));
    if (operand->variable != nullptr) addSources("operand-source:", *operand);
    const bool carries = at.context().carries(operand->get<Expression>().type);
    for (std::size_t i = 0; i < operand->activities.size(); ++i) {
      const Activity& own = operand->activities[i];
      addIf(own.active(), "operand:active");
      addIf(carries && own.useful && !own.varied && at.activities[i].varied, "operand:constant");
    }
  }
  if (count > 0) add("operands:", std::to_string(count));
  add("has:", contentsOf(at));
}

void FactFinder::addCall(const Cursor& at) {
  const auto& node = at.get<Expression>();
  if (at.callee != nullptr) {
    addFunction("callee:", *at.callee);
    const Settings::Layout layout = editor_.program.settings.layout;
    const bool apart = at.isInClient() != at.callee->isInClient();
    addIf(apart && layout != Settings::Layout::OneFile, "callee:other-file");
    addIf(apart && layout == Settings::Layout::TwoModules, "callee:other-module");
    addIf(at.callee->holds(at), "recursion");
    for (const Type& each : typeArgumentsOf(node)) add("type-argument:", typeWords(at, each));
  }
  if (const auto* named = at.as<Reference>()) {
    addIf(named->receiver.has_value(), "bound-method");
    addIf(narrows(editor_.program, node), "narrowing");
  }
  addIf(at.differentiated, "differentiated");
  addIf(at.hasConstantArgument, "constant-argument");
  addIf(at.hasUnusedResult, "unused-result");
  if (!isCall(at)) return;
  addIf(at.is<Call>() && at.get<Call>().viaSuper, "super-call");
  addIf(!at.written && std::ranges::any_of(at.children, &Cursor::written), "inout-argument");
}

// Whether its value has to wait while an operand to its right branches.
bool FactFinder::precedesBranch(const Cursor& at) {
  for (const Cursor* inner = &at; inner->is<Expression>(); inner = inner->parent) {
    if (inner->slot == Slot::Branch || inner->slot == Slot::Condition) return false;
    for (const Cursor* other : inner->parent->operands()) {
      if (other->index > inner->index && (std::ranges::any_of(kindOf(*other), isControlFlow) ||
                                          std::ranges::any_of(contentsOf(*other), isControlFlow)))
        return true;
    }
  }
  return false;
}

void FactFinder::addExpression(const Cursor& at) {
  const auto& node = at.get<Expression>();
  addIf(at.written, "written");
  addIf(precedesBranch(at), "before-branch");
  addOperands(at);
  addCall(at);
  addUsers(at);
  if (at.parent->is<Expression>()) add("parent-type:", typeOf(*at.parent));
  if (at.parent->children.size() > 1) add("position:", std::to_string(at.position));
  if (at.variable != nullptr) {
    addVariable("variable:", *at.variable, at);
    addSources("source:", at);
    addIf(at.variable->place->function != at.function, "capture");
  } else if (const Declared* root = at.root()) {
    addVariable("root:", *root, at);
  }
  if (const auto* member = at.as<Member>()) {
    const Type& base = member->base->type;
    const Type& owner = base.is(TypeKind::Optional) ? base.inner() : base;
    add("field:", fieldWords(declarerOf(editor_.program, owner, member->field),
                             fieldOf(editor_.program, owner, member->field)));
  }
  if (const auto* element = at.as<Element>()) add("element:", std::to_string(element->position));
  if (const auto* made = at.as<Construct>()) addIf(!node.type.is(made->nominal), "upcast");
  if (at.children.empty() || at.function == nullptr) return;
  for (std::size_t i = at.function->index; i < at.function->end; ++i) {
    const auto* other = editor_.places()[i].as<Expression>();
    if (other == nullptr || i == at.index || other->node.index() != node.node.index()) continue;
    if (*other == node)
      add("", i < at.index ? Words{"repeated", "repeats-earlier"} : Words{"repeated"});
  }
}

void FactFinder::addStatement(const Cursor& at) {
  addOperands(at);
  addIf(at.position + 1 == at.block->size(), "last");
  addIf(at.is<Return>() && !at.parent->is<Function>(), "early-return");
  addIf(at.is<Binding>() && at.declares.size() > 1, "destructuring");
  if (at.is<Update>()) addVariable("root:", *at.children[0]->root(), at);
  for (const Declared* each : at.declares) addVariable("variable:", *each, at);
  if (!at.declares.empty()) addUsers(at);
  if (at.is<LocalFunction>()) addFunction("callee:", *at.children[0]);
}

void FactFinder::addDeclaration(const Cursor& at) {
  const Program& program = editor_.program;
  if (const auto* function = at.as<Function>()) {
    addFunction("", at);
    add("has:", contentsOf(at));
    add("parameters:", std::to_string(function->parameters.size()));
  } else if (at.is<Parameter>()) {
    add("", parameterWords(at));
    add("position:", std::to_string(at.position));
    addVariable("variable:", *at.declares[0], at);
    addUsers(at);
  } else if (const auto* generic = at.as<Generic>()) {
    add("", genericWords(*generic));
    if (isPinnedToType(*generic)) addType(at, generic->pinned);
  } else if (const auto* nominal = at.as<Nominal>()) {
    add("", nominalWords(program, *nominal));
    for (const Cursor* field : at.children) {
      add("field:", fieldWords(*nominal, field->get<Field>()));
      add("field-type:", typeWords(*field, field->get<Field>().type));
    }
  } else if (const auto* field = at.as<Field>()) {
    const auto& owner = at.parent->get<Nominal>();
    add("", fieldWords(owner, *field));
    add("host:", kindOf(*at.parent));
    add("host:", nominalWords(program, owner));
  } else if (const auto* conformance = at.as<Conformance>()) {
    const Nominal& protocol = nominalOf(program, conformance->protocol);
    add("host:", typeWords(at, conformance->host));
    add("protocol:", nominalKindWords(protocol));
    add("protocol:", nominalWords(program, protocol));
  } else if (const auto* probe = at.as<Probe>()) {
    addOperands(at);
    add("inputs:", std::to_string(probe->inputs.size()));
    addIf(probe->twice, "pullback-twice");
    addIf(probe->moves, "move");
    addIf(probe->checksSymbols, "has-symbol");
    for (const auto& [step, word] : storedNames(Probe::Step{})) {
      if (std::ranges::count(probe->steps, step) > 0) add("step:", word);
    }
    add("result:", typeWords(at, probe->function.type.result()));
    for (const Expression& input : probe->inputs)
      add("input-has:", partWords(at, optionalOf(input.type)));
    addIf(!probe->driver.empty(), "generic-caller");
    for (const Generic& each : probe->driver) add("generic-caller:", genericWords(each));
    const Cursor& function = *at.children[probe->driver.size()];
    if (function.callee != nullptr) addFunction("callee:", *function.callee);
  }
}

Place FactFinder::placeAt(const Cursor& at) {
  facts_ = surroundingsOf(at);
  const std::string_view category = categoryOf(at);
  addIf(!category.empty(), category);
  add("", kindOf(at));
  Facts core{std::string(kindOf(at).front())};
  if (const Type* type = typeAt(at)) {
    addType(at, *type);
    core.insert("type:" + std::string(typeWords(at, *type).front()));
  }
  if (at.callee != nullptr) core.insert("callee:" + std::string(kindOf(*at.callee).front()));
  if (at.parent != nullptr) addEnclosing(at);
  for (const Activity& each : at.activities) {
    add("", each.varied ? "varied" : "constant");
    add("", each.useful ? "useful" : "unused");
    addIf(each.active(), "active");
  }
  if (at.is<Expression>()) {
    addExpression(at);
  } else if (at.is<Statement>()) {
    addStatement(at);
  } else {
    addDeclaration(at);
  }
  for (const Topic& topic : topics()) {
    if (topic.addFacts != nullptr) topic.addFacts(at, facts_);
  }
  return {std::exchange(facts_, {}), std::move(core)};
}

}  // namespace wrtcheck::generators::rewrites
