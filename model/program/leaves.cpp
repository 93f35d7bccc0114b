#include "model/program/leaves.h"

#include "model/program/types.h"

namespace wrtcheck::program {
namespace {

void addLeaves(const Program& program, const Expression& data, Leaf& at, std::vector<Leaf>& found) {
  using enum Expression::Kind;
  if (data.is(Literal)) {
    found.push_back({at.input, at.path, &data});
    return;
  }
  if (!data.is(Construct) && !data.is(Array) && !data.is(Inject) && !data.is(Some) &&
      !data.is(Nil) && !data.is(Splat) && !data.is(Lanes)) {
    throw Invalid("an input is data");
  }
  for (std::size_t i = 0; i < data.operands.size(); ++i) {
    if (data.is(Construct) && nominalOf(program, data.type.id).fields.at(i).noDerivative) continue;
    at.path.push_back({&data, i});
    addLeaves(program, data.operands[i], at, found);
    at.path.pop_back();
  }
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

bool takesSeed(const Probe& probe) { return probe.op >= Probe::Operator::Pullback; }

}  // namespace wrtcheck::program
