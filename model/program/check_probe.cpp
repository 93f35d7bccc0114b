#include <algorithm>

#include "model/program/leaves.h"
#include "model/program/validity.h"

namespace wrtcheck::program {

void checkProbe(const Program& program) {
  using enum Probe::Operator;
  if (!program.probe) return;
  const Probe& probe = *program.probe;
  const Settings& settings = program.settings;
  const std::vector<Generic> none;
  const Context context{program, none};

  require(probe.op == Builtin || probe.inputs.size() <= 3, "the operators take up to three inputs");
  require(probe.op != Builtin || settings.builtin, "it is imported");
  require(probe.op != Differential || settings.forwardMode, "forward mode is on");
  require(probe.driver.empty() || (probe.driver.size() == probe.inputs.size() &&
                                   probe.op != Differential && probe.op != Async),
          "a whole driver");
  for (std::size_t i = 0; i < probe.driver.size(); ++i) {
    require(context.satisfies(probe.inputs[i].type, probe.driver[i]), "an input fits its driver");
  }
  const Type& result = probe.function.type.result();
  require(isScalar(result) || (probe.op == Pullback && context.conforms(result)),
          "a gradient is that of a scalar");
  // The tangents of other types may be passed in another way than a plain function does it.
  require(probe.op != Async || std::ranges::all_of(probe.inputs, isScalar, &Expression::type),
          "an async probe takes scalars");
  require(!probe.checksSymbols || (settings.layout == Settings::Layout::TwoModules &&
                                   std::ranges::any_of(program.functions, hasPlainSymbol)),
          "there is a symbol to check");
  for (const Leaf& leaf : leavesOf(program)) {
    for (const Leaf::Step& step : leaf.path) {
      require(!step.whole->is(UnaryOp::Splat) || (probe.op != Differential && !probe.moves),
              "each lane is a leaf");
    }
  }
}

}  // namespace wrtcheck::program
