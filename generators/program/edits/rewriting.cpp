#include <algorithm>

#include "generators/program/edits/editor.h"

namespace wrtcheck::generators::edits {
namespace {

void rewriteParts(Type& type, const std::function<void(Type&)>& rewrite) {
  for (Type& part : type.parts) rewriteParts(part, rewrite);
  rewrite(type);
}

void replaceIn(Expression& expression, Id variable, const Expression& value) {
  if (expression.is(ExpressionKind::Variable) && expression.id == variable) {
    expression = value;
    return;
  }
  for (Expression& operand : expression.operands) replaceIn(operand, variable, value);
}

// The numbers of the functions and types that are needed.
class Reach {
 public:
  explicit Reach(const Program& program) : program_(program) {
    if (!program.probe) addFunction(program.root);
    walkProbe(program, [&](const Expression& each) { addExpression(each); });
  }
  [[nodiscard]] bool has(Id id) const { return reached_.contains(id); }

 private:
  void addExpression(const Expression& expression) {
    addType(expression.type);
    for (const Type& argument : expression.typeArguments) addType(argument);
    if (refersToFunction(expression)) addFunction(expression.id);
  }

  void addType(const Type& type) {
    for (const Type& part : type.parts) addType(part);
    if (type.id != 0 && !type.is(TypeKind::Variable)) addNominal(type.id);
  }

  void addNominal(Id id) {
    if (id == 0 || !reached_.insert(id).second) return;
    for (const Field& field : nominalOf(program_, id).fields) addType(field.type);
    for (const Nominal& each : program_.nominals) {
      if (each.base == id) addNominal(each.id);
    }
    for (const Conformance& each : program_.conformances) {
      if (each.protocol != id) continue;
      addType(each.host);
      addType(each.associated);
    }
  }

  void addFunction(Id id) {
    if (!reached_.insert(id).second) return;
    const Function& function = functionOf(program_, id);
    for (const Generic& generic : function.generics) addNominal(generic.protocol);
    walkTypes(function, [&](const Type& type) { addType(type); });
    walkFunction(function, [&](const Expression& each) { addExpression(each); });
    walkStatements(function.body, [&](const Statement& each) {
      if (each.function != 0) addFunction(each.function);
    });
    for (const Function& each : program_.functions) {
      if (each.implements == id) addFunction(each.id);
    }
  }

  const Program& program_;
  std::set<Id> reached_;
};

}  // namespace

void tidy(Program& program) {
  for (Function& function : program.functions) {
    walkBlocks(function.body, [](Block& block) {
      const auto last =
          std::ranges::find_if(block, [](const Statement& each) { return alwaysExits({each}); });
      if (last != block.end()) block.erase(last + 1, block.end());
    });
  }
  const Reach reach(program);
  std::erase_if(program.functions, [&](const Function& each) { return !reach.has(each.id); });
  std::erase_if(program.nominals, [&](const Nominal& each) { return !reach.has(each.id); });
  std::erase_if(program.conformances,
                [&](const Conformance& each) { return !reach.has(each.protocol); });
  for (Function& function : program.functions) {
    if (!reach.has(function.implements)) function.implements = 0;
    function.secondAttribute &= canHaveSecondAttribute(function);
    function.retroactive &= function.registration != Function::Registration::None &&
                            program.settings.layout != Settings::Layout::OneFile;
  }
  program.settings.wholeModule &= program.settings.layout == Settings::Layout::TwoFiles;
  program.settings.builtin = program.probe && program.probe->op == Probe::Operator::Builtin;
}

Function& functionIn(Program& program, Id id) {
  return const_cast<Function&>(functionOf(program, id));
}

Id unusedId(const Program& program) {
  Id last = 0;
  const auto see = [&](const auto& items) {
    for (const auto& item : items) last = std::max(last, item.id);
  };
  see(program.nominals);
  see(program.functions);
  for (const Nominal& nominal : program.nominals) see(nominal.fields);
  for (const Function& function : program.functions) {
    see(function.generics);
    see(function.parameters);
    walkStatements(function.body, [&](const Statement& each) { see(each.variables); });
  }
  if (program.probe) see(program.probe->driver);
  return last + 1;
}

Expression simplestValue(const Program& program, const Type& type) {
  using enum Expression::Kind;
  if (type.kind >= TypeKind::Float && type.kind <= TypeKind::String) {
    return {Literal, type, {}, 0, isScalar(type) ? 2.0 : 1.0};
  }
  if (type.is(TypeKind::Vector))
    return {Lanes, type, std::vector(2, simplestValue(program, {TypeKind::Float}))};
  Expression made{type.is(TypeKind::Array)      ? Array
                  : type.is(TypeKind::Optional) ? Inject
                                                : Tuple,
                  type};
  std::vector<Type> parts = type.parts;
  if (type.is(TypeKind::Nominal)) {
    const Nominal& nominal = nominalOf(program, type.id);
    if (nominal.kind == Nominal::Kind::Enum) {
      return {
          Case, type, {simplestValue(program, nominal.fields.at(0).type)}, nominal.fields[0].id};
    }
    made = {Construct, type, {}, type.id};
    parts.clear();
    for (const program::Field& field : nominal.fields)
      parts.push_back(fieldType(program, type, field.id));
  } else if (type.kind > TypeKind::Nominal) {
    throw Invalid("it has no literal");
  }
  for (const Type& part : parts) made.operands.push_back(simplestValue(program, part));
  return made;
}

bool refersToFunction(const Expression& expression) {
  using enum Expression::Kind;
  return expression.is(Call) || expression.is(SuperCall) || expression.is(Reference) ||
         expression.is(Closure);
}

std::set<Id> familyOf(const Program& program, Id function) {
  const Id declared = functionOf(program, function).implements;
  std::set<Id> family{declared != 0 ? declared : function};
  const Id head = *family.begin();
  for (const Function& each : program.functions) {
    if (each.implements == head) family.insert(each.id);
  }
  return family;
}

void replaceVariable(Block& block, Id variable, const Expression& value) {
  walkStatements(block, [&](Statement& statement) {
    for (Expression& each : statement.expressions) replaceIn(each, variable, value);
  });
}

void replaceVariable(Program& program, Id variable, const Expression& value) {
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): it may be a part of the program.
  const Expression copy = value;
  for (Function& function : program.functions) replaceVariable(function.body, variable, copy);
}

void rewriteTypes(Program& program, const std::function<void(Type&)>& rewrite) {
  const auto visit = [&](Type& type) { rewriteParts(type, rewrite); };
  for (Function& function : program.functions) walkTypes(function, visit);
  walkProbe(program, [&](Expression& each) {
    visit(each.type);
    for (Type& argument : each.typeArguments) visit(argument);
  });
  for (Nominal& nominal : program.nominals) {
    for (Field& field : nominal.fields) visit(field.type);
  }
  for (Conformance& each : program.conformances) {
    visit(each.host);
    visit(each.associated);
  }
  if (!program.probe) return;
  for (Generic& generic : program.probe->driver) visit(generic.pinned);
}

void dropParameter(Program& program, Id function, std::size_t position) {
  const std::set<Id> family = familyOf(program, function);
  const auto offset = static_cast<std::ptrdiff_t>(position);
  for (const Id member : family) {
    std::vector<Parameter>& parameters = functionIn(program, member).parameters;
    const Parameter dropped = parameters.at(position);
    parameters.erase(parameters.begin() + offset);
    if (parameters.empty() && hasSelf(functionOf(program, member))) throw Invalid("it needs self");
    const auto isAbstract = [](const Type& type) { return type.kind > TypeKind::Nominal; };
    if (!contains(dropped.type, isAbstract)) {
      replaceVariable(program, dropped.id, simplestValue(program, dropped.type));
    }
  }
  walkProgram(program, [&](Expression& each) {
    if ((each.is(ExpressionKind::Call) || each.is(ExpressionKind::SuperCall)) &&
        family.contains(each.id)) {
      each.operands.erase(each.operands.begin() + offset);
    }
  });
}

Block inlined(const Program& program, const Expression& call) {
  const bool applies = call.is(ExpressionKind::Apply);
  const Expression& named = applies ? call.operands.at(0) : call;
  if (!refersToFunction(named) || (applies && !named.operands.empty()))
    throw Invalid("it is unknown");
  Function callee = functionOf(program, named.id);
  const std::vector<Generic> generics = callee.generics;
  walkTypes(callee,
            [&](Type& type) { type = substitute(program, type, generics, named.typeArguments); });
  for (std::size_t i = 0; i < callee.parameters.size(); ++i) {
    const Parameter& parameter = callee.parameters[i];
    const Expression& argument = call.operands.at(applies ? i + 1 : i);
    const bool omitted = argument.is(ExpressionKind::Omitted) && parameter.fallback;
    replaceVariable(callee.body, parameter.id, omitted ? *parameter.fallback : argument);
  }
  return callee.body;
}

}  // namespace wrtcheck::generators::edits
