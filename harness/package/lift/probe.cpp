#include <algorithm>
#include <set>

#include "harness/package/lift/lifter.h"
#include "model/program/walk.h"

// The function that the probe differentiates: it calls the declaration, and makes a number of all
// that this returns and changes.
namespace wrtcheck::lift {

Lifter::Lifter(const source::Package& package, const Attempt& attempt)
    : package_(package),
      attempt_(attempt),
      random_(attempt.seed),
      length_(static_cast<std::size_t>(pick({2, 3, 3, 4, 5}))) {}

// Generic parameters become Double, unless a constraint says otherwise.
Lifter::Target Lifter::rootTarget(const Routine& root) {
  const Shape fraction{TypeKind::Double};
  Target target{&root};
  if (!root.owner.empty()) {
    const TypeDeclaration& owner = package_.types.at(root.owner);
    if (owner.kind == TypeDeclaration::Kind::Extended) {
      target.host = libraryShape(owner.name, {fraction}).value_or(fraction);
    } else if (owner.kind != TypeDeclaration::Kind::Protocol) {
      target.host = declaredShape(owner, Shapes(owner.generics.size(), fraction));
    } else {
      target.host = conformerTo(owner.name).value_or(fraction);
    }
    target.types = typesOf(*target.host);
  }
  if (root.attributes.isOverride && target.host) {
    // It is reached through the member of the superclass, on an instance of its own class.
    for (const Target& inherited : targets(root.name, &*target.host, false)) {
      if (inherited.routine->inputs.size() == root.inputs.size())
        target.routine = inherited.routine;
    }
  }
  const Changed inside(frame_, frameFor(target));
  for (const source::GenericName& generic : target.routine->generics) {
    Shape& shape = frame_.types[generic.name] = fraction;
    for (const std::string& bound : generic.bounds) {
      const auto declared = package_.types.find(bound);
      if (declared != package_.types.end() &&
          declared->second.kind == TypeDeclaration::Kind::Protocol)
        shape = conformerTo(bound).value_or(fraction);
    }
    if (const auto& same = generic.sameAs ? generic.sameAs : generic.tangent)
      shape = resolve(*same);
  }
  target.types = frame_.types;
  return target;
}

std::optional<Shape> Lifter::conformerTo(const std::string& protocol) {
  for (const auto& [name, declared] : package_.types) {
    if (declared.kind == TypeDeclaration::Kind::Protocol ||
        std::ranges::count(ownersOf({.declaration = &declared}), protocol) == 0)
      continue;
    if (declared.kind == TypeDeclaration::Kind::Extended)
      return libraryShape(name, {{TypeKind::Double}});
    return declaredShape(declared, Shapes(declared.generics.size(), {TypeKind::Double}));
  }
  return std::nullopt;
}

// It must meet no bug of its own, so it reads an object, an array or an optional only once.
Value Lifter::measure(const Value& output) {
  const Shape& shape = output.shape;
  const Shape total{TypeKind::Double};
  if (isScalar(shape.type)) return converted(output, total.type);
  std::vector<Value> parts;
  for (const StoredField& field : fieldsOf(shape)) {
    if (field.declared != nullptr && !field.noDerivative)
      parts.push_back({{field.shape.type, Member{output.code, field.id}}, field.shape});
  }
  if (isClass(program_, shape.type) && !parts.empty()) parts = {parts[below(parts.size())]};
  if (shape.type.is(TypeKind::Vector)) parts = {element(output, below(2))};
  if (shape.type.is(TypeKind::Optional))
    parts = {{unaryOf(UnaryOp::Unwrap, shape.type.inner(), output.code), shape.parts[0]}};
  if (shape.type.is(TypeKind::Array)) {
    parts = {{binaryOf(BinaryOp::Index, shape.type.inner(), output.code,
                       literalOf(TypeKind::Int, pick({0, 1, 1, 2, 3}))),
              shape.parts[0]}};
  }
  if (!shape.type.is(TypeKind::Tuple) && !parts.empty() && !isScalar(parts[0].shape.type) &&
      parts.size() == 1)
    parts = {bound(parts[0])};
  for (std::size_t i = 0; shape.type.is(TypeKind::Tuple) && i < shape.parts.size(); ++i)
    parts.push_back(element(output, i));
  std::vector<Value> numbers;
  for (const Value& part : parts) {
    if (carries(part.shape.type)) numbers.push_back(measure(part));
  }
  return numbers.size() == 1 ? numbers[0] : Value{polynomial(total, numbers), total};
}

// Overloads that did not fit have left others behind.
std::vector<Function> Lifter::usedFunctions(const Probe& probe) const {
  std::set<FunctionId> used;
  const auto note = [&](const Expression& node) {
    if (const auto id = functionNamedBy(node)) used.insert(*id);
  };
  walk(probe.function, note);
  for (const Expression& input : probe.inputs) walk(input, note);
  for (std::size_t known = 0; known != used.size();) {
    known = used.size();
    for (const auto& [id, function] : functions_) {
      const bool complete =
          std::ranges::count(instances_, id, &std::pair<Target, FunctionId>::second) > 0;
      if (complete && function.implements && used.contains(*function.implements)) used.insert(id);
      if (!used.contains(id)) continue;
      walkFunction(function, note);
      walkStatements(function.body, [&](const Statement& each) {
        if (const auto* local = each.as<LocalFunction>()) used.insert(local->function);
      });
    }
  }
  std::vector<Function> functions;
  functions.reserve(used.size());
  for (const FunctionId id : used) functions.push_back(functions_.at(id));
  return functions;
}

// The operators take three inputs at most, so more are put into a struct.
void Lifter::packInputs(Function& caller, Probe& probe) {
  if (probe.inputs.size() <= 3) return;
  Nominal all{ids_.next<NominalId>()};
  const Parameter packed{ids_.next<VariableId>(), nominalType(all.id), Passing::Value, true};
  for (const Parameter& each : caller.parameters) {
    all.fields.push_back({ids_.next<FieldId>(), each.type});
    caller.body.insert(
        caller.body.begin(),
        letOf({each.id, each.type}, {each.type, Member{refTo(packed), all.fields.back().id}}));
  }
  probe.inputs = {{packed.type, Construct{all.id, probe.inputs}}};
  caller.parameters = {packed};
  program_.nominals.push_back(std::move(all));
}

Program Lifter::program(const Routine& getter, const Routine& root) {
  Function caller{.id = ids_.next<FunctionId>(), .result = TypeKind::Double};
  root_ = &root;
  block_ = &caller.body;
  frame_.attempt = UnaryOp::ForcedTry;
  const Target read = rootTarget(getter);
  Target target = read;
  if (&root != &getter) target.routine = &root;
  FunctionId id = instantiate(read).function;
  if (&root != &getter) id = declare(target, functions_.at(id).generics, &functions_.at(id));
  const std::vector<Parameter> parameters = functions_.at(id).parameters;
  const std::size_t selves = parameters.size() - root.inputs.size();
  Probe probe;
  std::vector<Value> arguments;
  std::vector<Value> outputs;
  for (const Parameter& parameter : parameters) {
    const Shape shape = arguments.size() < selves ? target.host.value_or(Shape{})
                                                  : inputShape(target, arguments.size() - selves);
    Value argument = valueOf(shape, Fill::Sample);
    if (parameter.wrt) {
      probe.inputs.push_back(argument.code);
      caller.parameters.push_back({ids_.next<VariableId>(), shape.type, Passing::Value, true});
      argument.code = refTo(caller.parameters.back());
    }
    if (parameter.passing == Passing::Inout) argument = bound(argument, Binding::Keyword::Var);
    if (parameter.passing == Passing::Inout && parameter.wrt) outputs.push_back(argument);
    arguments.push_back(argument);
  }
  if (&root != &getter) {
    const Value given = arguments.back();
    arguments.pop_back();
    update(UpdateOp::Assign, invoke(read, arguments), given);
  } else if (const Value result = invoke(target, arguments); isVoid(result.shape.type)) {
    emit(Evaluate{result.code});
  } else {
    outputs.push_back(result.code.is<VariableRef>() ||
                              (outputs.empty() && isScalar(result.shape.type))
                          ? result
                          : bound(result));
  }
  for (Value& output : outputs) output = measure(output);
  emit(Return{outputs.size() == 1 ? outputs[0].code : polynomial({caller.result}, outputs)});
  packInputs(caller, probe);
  std::vector<Type> inputs;
  for (const Parameter& each : caller.parameters) inputs.push_back(each.type);
  probe.function = {functionType(inputs, caller.result), Reference{caller.id}};
  functions_[caller.id] = caller;
  addOverrides();
  spend();  // Running out of steps may have been taken for a value that does not matter.
  program_.functions = usedFunctions(probe);
  program_.probe = std::move(probe);
  block_ = nullptr;
  return std::move(program_);
}

}  // namespace wrtcheck::lift
