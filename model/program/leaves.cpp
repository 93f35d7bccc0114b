#include "model/program/leaves.h"

#include <array>

#include "model/program/types.h"
#include "model/program/walk.h"

namespace wrtcheck::program {
namespace {

void addLeaves(const Program& program, const Expression& data, Leaf& at, std::vector<Leaf>& found) {
  if (data.is<Literal>()) {
    found.push_back({at.input, at.path, &data});
    return;
  }
  require(data.is<Construct>() || data.is<ArrayLiteral>() || data.is<Nil>() ||
              data.is(UnaryOp::Inject) || data.is(UnaryOp::Some) || data.is(UnaryOp::Splat) ||
              data.is(BinaryOp::Lanes),
          "an input is data");
  const std::vector<const Expression*> operands = operandsOf(data);
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (data.is<Construct>()) {
      const std::vector<Field>& fields = nominalOf(program, data.type.nominal()).fields;
      require(i < fields.size(), "an argument has its field");
      if (fields[i].noDerivative) continue;
    }
    at.path.push_back({&data, i});
    addLeaves(program, *operands[i], at, found);
    at.path.pop_back();
  }
}

Cotangent weighed(const Program& program, const Type& type, std::size_t& numbers) {
  constexpr std::array weights{1.0, 2.0, -3.0, 5.0, -0.5, 4.0, -2.0};
  Cotangent made{type};
  const auto add = [&](const Type& part, FieldId field = {}) {
    made.parts.push_back(weighed(program, part, numbers));
    made.parts.back().field = field;
  };
  if (isScalar(type)) {
    made.weight = weights.at(numbers++ % weights.size());
  } else if (type.is(TypeKind::Nominal)) {
    for (const Field& field : nominalOf(program, type.nominal()).fields) {
      if (!field.noDerivative) add(fieldType(program, type, field.id), field.id);
    }
  } else {
    const Type part = type.is(TypeKind::Vector) ? Type(TypeKind::Float) : type.inner();
    add(part);
    if (!type.is(TypeKind::Optional)) add(part);
  }
  return made;
}

}  // namespace

std::vector<Leaf> leavesOf(const Program& program) {
  std::vector<Leaf> found;
  if (!program.probe) return found;
  for (Leaf at; at.input < program.probe->inputs.size(); ++at.input) {
    addLeaves(program, program.probe->inputs[at.input], at, found);
  }
  if (found.empty()) throw Invalid("a probe has a partial");
  return found;
}

bool printsValue(const Probe& probe) {
  return probe.op != Probe::Operator::Gradient && probe.op != Probe::Operator::Pullback;
}

bool takesSeed(const Probe& probe) {
  return probe.op != Probe::Operator::Gradient && probe.op != Probe::Operator::ValueWithGradient;
}

Cotangent cotangentOf(const Program& program, const Type& result) {
  std::size_t numbers = 0;
  return weighed(program, result, numbers);
}

bool usesMath(const Program& program) {
  bool found = false;
  walkProgram(program, [&](const Expression& each) { found |= each.is<Math>(); });
  return found;
}

}  // namespace wrtcheck::program
