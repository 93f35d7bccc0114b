#include "generators/program/edits/changes.h"

#include <algorithm>

#include "model/program/leaves.h"

namespace wrtcheck::generators::edits {
namespace {

void rewriteParts(Type& type, const std::function<void(Type&)>& rewrite) {
  for (Type& part : type.mutableParts()) rewriteParts(part, rewrite);
  rewrite(type);
}

bool hasSimplestValue(const Type& type) {
  return hasLiterals(type) || type.is(TypeKind::Tuple) || type.is(TypeKind::Vector) ||
         type.is(TypeKind::Array) || type.is(TypeKind::Optional) || type.is(TypeKind::Nominal);
}

// The functions and types that are needed.
class Reach {
 public:
  explicit Reach(const Program& program) : program_(program) {
    if (!program.probe && program.root) addFunction(*program.root);
    walkProbe(program, [&](const Expression& each) { addExpression(each); });
  }
  [[nodiscard]] bool has(FunctionId id) const { return functions_.contains(id); }
  [[nodiscard]] bool has(NominalId id) const { return nominals_.contains(id); }

 private:
  void addExpression(const Expression& expression) {
    addType(expression.type);
    for (const Type& argument : typeArgumentsOf(expression)) addType(argument);
    if (const auto function = functionNamedBy(expression)) addFunction(*function);
  }

  void addType(const Type& type) {
    for (const Type& part : type.parts()) addType(part);
    if (type.is(TypeKind::Nominal) || type.is(TypeKind::Associated) ||
        type.is(TypeKind::Existential)) {
      addNominal(type.nominal());
    }
  }

  void addNominal(NominalId id) {
    if (!nominals_.insert(id).second) return;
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

  void addFunction(FunctionId id) {
    if (!functions_.insert(id).second) return;
    const Function& function = functionOf(program_, id);
    for (const Generic& generic : function.generics) {
      if (generic.protocol) addNominal(*generic.protocol);
    }
    walkTypes(function, [&](const Type& type) { addType(type); });
    walkFunction(function, [&](const Expression& each) { addExpression(each); });
    walkStatements(function.body, [&](const Statement& each) {
      if (const auto* local = each.as<LocalFunction>()) addFunction(local->function);
    });
    for (const Function& each : program_.functions) {
      if (each.implements == id) addFunction(each.id);
    }
  }

  const Program& program_;
  std::set<FunctionId> functions_;
  std::set<NominalId> nominals_;
};

}  // namespace

void removeUnused(Program& program) {
  for (Function& function : program.functions) {
    walkBlocks(function.body, [](Block& block) {
      const auto last =
          std::ranges::find_if(block, [](const Statement& each) { return alwaysExits(each); });
      if (last != block.end()) block.erase(last + 1, block.end());
    });
  }
  const Reach reach(program);
  std::erase_if(program.functions, [&](const Function& each) { return !reach.has(each.id); });
  std::erase_if(program.nominals, [&](const Nominal& each) { return !reach.has(each.id); });
  std::erase_if(program.conformances,
                [&](const Conformance& each) { return !reach.has(each.protocol); });
  if (program.root && !reach.has(*program.root)) program.root.reset();
  for (Function& function : program.functions) {
    if (function.implements && !reach.has(*function.implements)) function.implements.reset();
    function.secondAttribute &= canHaveSecondAttribute(function);
    function.retroactive &= function.registration != Function::Registration::None &&
                            program.settings.layout != Settings::Layout::OneFile;
  }
  program.settings.wholeModule &= program.settings.layout == Settings::Layout::TwoFiles;
  program.settings.builtin = program.probe && program.probe->op == Probe::Operator::Builtin;
  program.settings.math = usesMath(program);
  program.settings.concurrency = std::ranges::any_of(program.functions, &Function::async);
  if (program.settings.layout != Settings::Layout::TwoModules) program.settings.importing = {};
  if (program.probe) {
    program.probe->checksSymbols &= program.settings.layout == Settings::Layout::TwoModules &&
                                    std::ranges::any_of(program.functions, hasPlainSymbol);
  }
}

Function& functionIn(Program& program, FunctionId id) {
  return const_cast<Function&>(functionOf(program, id));
}

Nominal& nominalIn(Program& program, NominalId id) {
  return const_cast<Nominal&>(nominalOf(program, id));
}

Expression simplestValue(const Program& program, const Type& type) {
  require(hasSimplestValue(type), "it has a literal");
  if (hasLiterals(type)) return literalOf(type, isScalar(type) ? 2 : 1);
  if (type.is(TypeKind::Vector)) {
    const Expression lane = simplestValue(program, TypeKind::Float);
    return binaryOf(BinaryOp::Lanes, type, lane, lane);
  }
  if (type.is(TypeKind::Optional)) {
    return unaryOf(type.inner().is(TypeKind::Optional) ? UnaryOp::Some : UnaryOp::Inject, type,
                   simplestValue(program, type.inner()));
  }
  std::vector<Expression> parts;
  if (!type.is(TypeKind::Nominal)) {
    for (const Type& part : type.parts()) parts.push_back(simplestValue(program, part));
    if (type.is(TypeKind::Array)) return {type, ArrayLiteral{parts}};
    return {type, TupleLiteral{parts}};
  }
  const Nominal& nominal = nominalOf(program, type.nominal());
  for (const Field& field : nominal.fields) {
    parts.push_back(simplestValue(program, fieldType(program, type, field.id)));
    if (nominal.kind == Nominal::Kind::Enum) return {type, EnumCase{field.id, parts[0]}};
  }
  return {type, Construct{nominal.id, parts}};
}

Expression assignedBy(const Update& update) {
  const Type& type = update.target.type;
  const auto with = [&](BinaryOp op, Expression value) {
    return binaryOf(op, type, update.target, std::move(value));
  };
  switch (update.op) {
    case UpdateOp::Assign:
      return update.value;
    case UpdateOp::Add:
      return with(type.is(TypeKind::Array) ? BinaryOp::Concatenate : BinaryOp::Add, update.value);
    case UpdateOp::Subtract:
      return with(BinaryOp::Subtract, update.value);
    case UpdateOp::Multiply:
      return with(BinaryOp::Multiply, update.value);
    case UpdateOp::Divide:
      return with(BinaryOp::Divide, update.value);
    case UpdateOp::Append:
      return with(BinaryOp::Concatenate, {type, ArrayLiteral{{update.value}}});
    case UpdateOp::Swap:
      break;
  }
  throw Invalid("a swap has two targets");
}

std::set<FunctionId> familyOf(const Program& program, FunctionId function) {
  const FunctionId head = functionOf(program, function).implements.value_or(function);
  std::set<FunctionId> family{head};
  for (const Function& each : program.functions) {
    if (each.implements == head) family.insert(each.id);
  }
  return family;
}

void replaceVariable(Expression& expression, VariableId variable, const Expression& value) {
  // Only a variable can be copied.
  const bool copied = expression.is(UnaryOp::Copy) && expression.get<Unary>().operand->is(variable);
  if (copied || expression.is(variable)) {
    expression = value;
    return;
  }
  for (Expression* operand : operandsOf(expression)) replaceVariable(*operand, variable, value);
}

void replaceVariable(Block& block, VariableId variable, const Expression& value) {
  walkStatements(block, [&](Statement& statement) {
    for (Expression* each : expressionsOf(statement)) replaceVariable(*each, variable, value);
  });
}

void replaceVariable(Program& program, VariableId variable, const Expression& value) {
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): it may be a part of the program.
  const Expression copy = value;
  for (Function& function : program.functions) replaceVariable(function.body, variable, copy);
}

void rewriteTypes(Program& program, const std::function<void(Type&)>& rewrite) {
  const auto visit = [&](Type& type) { rewriteParts(type, rewrite); };
  for (Function& function : program.functions) walkTypes(function, visit);
  walkProbe(program, [&](Expression& each) {
    visit(each.type);
    for (Type& argument : typeArgumentsOf(each)) visit(argument);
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

void dropParameter(Program& program, FunctionId function, std::size_t position) {
  const std::set<FunctionId> family = familyOf(program, function);
  for (const FunctionId member : family) {
    Function& changed = functionIn(program, member);
    require(position < changed.parameters.size(), "it has that parameter");
    const Parameter dropped = changed.parameters[position];
    eraseAt(changed.parameters, position);
    require(!changed.parameters.empty() || !hasSelf(changed), "it needs self");
    if (!contains(dropped.type, std::not_fn(hasSimplestValue))) {
      replaceVariable(program, dropped.id, simplestValue(program, dropped.type));
    }
  }
  walkProgram(program, [&](Expression& each) {
    auto* call = each.as<Call>();
    if (call != nullptr && family.contains(call->function)) eraseAt(call->arguments, position);
  });
}

Block inlined(const Program& program, const Expression& call) {
  const auto* applied = call.as<Apply>();
  const Expression& named = applied != nullptr ? *applied->callee : call;
  const std::optional<FunctionId> id = functionNamedBy(named);
  const bool known =
      applied != nullptr ? !named.is<Call>() && operandsOf(named).empty() : named.is<Call>();
  if (!id || !known) throw Invalid("the callee is known");
  Function callee = functionOf(program, *id);
  const std::vector<Generic> generics = callee.generics;
  const std::vector<Type> types(typeArgumentsOf(named).begin(), typeArgumentsOf(named).end());
  walkTypes(callee, [&](Type& type) { type = substitute(program, type, generics, types); });
  const std::vector<Expression>& arguments =
      applied != nullptr ? applied->arguments : call.get<Call>().arguments;
  for (std::size_t i = 0; i < callee.parameters.size(); ++i) {
    const Parameter& parameter = callee.parameters[i];
    const bool omitted = arguments[i].is<Omitted>() && parameter.fallback;
    replaceVariable(callee.body, parameter.id, omitted ? *parameter.fallback : arguments[i]);
  }
  return callee.body;
}

}  // namespace wrtcheck::generators::edits
