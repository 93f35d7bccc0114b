#include "generators/program/edits/shrinker.h"

namespace wrtcheck::generators::edits {
namespace {

void makeInternal(Program& program) {
  program.access = Program::Access::Internal;
  for (Function& function : program.functions) function.inlining = {};
  for (Nominal& nominal : program.nominals) nominal.frozen = false;
}

void makePlain(Probe& probe) {
  // Only the builtin takes more.
  constexpr std::size_t mostInputs = 3;
  if (probe.inputs.size() <= mostInputs)
    probe = {.function = probe.function, .inputs = probe.inputs};
}

void makeSynchronous(Program& program) {
  for (Function& function : program.functions) {
    function.async = false;
    walkStatements(function.body, [](Statement& each) {
      if (each.is(Binding::Keyword::AsyncLet)) each.get<Binding>().keyword = Binding::Keyword::Let;
    });
  }
  if (program.probe && program.probe->op == Probe::Operator::Async)
    program.probe->op = Probe::Operator::ValueWithPullback;
}

void shrinkSettings(Shrinker& shrinker) {
  const auto offer = [&](std::string_view name, void (*change)(Program&)) {
    shrinker.offer(name, {}, change);
  };
  offer("default-settings", [](Program& each) { each.settings = {}; });
  offer("no-optimization", [](Program& each) { each.settings.optimization = {}; });
  offer("optimize-for-speed",
        [](Program& each) { each.settings.optimization = Settings::Optimization::Speed; });
  offer("one-file", [](Program& each) { each.settings.layout = Settings::Layout::OneFile; });
  offer("one-module", [](Program& each) { each.settings.layout = Settings::Layout::TwoFiles; });
  offer("no-debug-info", [](Program& each) { each.settings.debugInfo = false; });
  offer("swift-5", [](Program& each) { each.settings.swift6 = false; });
  offer("no-library-evolution", [](Program& each) { each.settings.evolution = false; });
  offer("no-skipped-bodies", [](Program& each) { each.settings.skipBodies = false; });
  offer("no-verifier", [](Program& each) { each.settings.verify = false; });
  offer("no-whole-module", [](Program& each) { each.settings.wholeModule = false; });
  offer("no-testing", [](Program& each) { each.settings.testing = false; });
  offer("binary-import", [](Program& each) { each.settings.importing = {}; });
  offer("no-tbd-validation", [](Program& each) { each.settings.validateTbd = false; });
  offer("reverse-mode", [](Program& each) {
    each.settings.forwardMode = false;
    if (each.probe && each.probe->op == Probe::Operator::Differential)
      each.probe->op = Probe::Operator::ValueWithPullback;
  });
  offer("nothing-async", makeSynchronous);
  offer("make-public", [](Program& each) { each.access = Program::Access::Public; });
  offer("make-internal", makeInternal);
  offer("default-build", [](Program& each) {
    each.settings = {};
    makeInternal(each);
    if (each.probe) makePlain(*each.probe);
  });
  offer("only-optimization", [](Program& each) {
    each.settings = {each.settings.optimization};
    makeInternal(each);
    if (each.probe) makePlain(*each.probe);
  });
}

// Starts from another function, which leaves its callers unused.
void shrinkToRoot(Shrinker& shrinker, const Function& function) {
  if (function.implements) return;
  const auto makeRoot = [&](Program& program) {
    program.root = function.id;
    if (isNested(function)) functionIn(program, function.id).role = Role::Free;
  };
  for (const bool attribute : {false, true}) {
    shrinker.offer(attribute ? "keep-differentiable-function" : "keep-function", Key(function.id),
                   [&](Program& program) {
                     program.probe.reset();
                     makeRoot(program);
                     functionIn(program, function.id).attribute |= attribute;
                   });
  }
  if (!shrinker.original.probe || !function.generics.empty()) return;
  shrinker.offer("probe-function", Key(function.id), [&](Program& program) {
    Probe probe{function.async ? Probe::Operator::Async
                : shrinker.original.probe->op == Probe::Operator::Differential
                    ? Probe::Operator::Differential
                : isScalar(function.result) ? Probe::Operator::Gradient
                                            : Probe::Operator::Pullback};
    std::vector<Type> parameters;
    for (const Parameter& each : function.parameters) {
      parameters.push_back(each.type);
      probe.inputs.push_back(simplestValue(program, each.type));
    }
    probe.function = {functionType(parameters, function.result), Reference{function.id}};
    program.probe = probe;
    Function& probed = functionIn(program, function.id);
    probed.role = Role::Free;
    probed.host = {};
    if (probed.placement != Placement::Client) probed.placement = Placement::Default;
    makeRoot(program);
  });
}

void dropInput(Program& program, Probe& probe, std::size_t position) {
  const std::optional<FunctionId> function = functionNamedBy(probe.function);
  if (!function) throw Invalid("the function is known");
  eraseAt(probe.inputs, position);
  std::vector<Type> parts = probe.function.type.parts();
  eraseAt(parts, position);
  probe.function.type = probe.function.type.withParts(parts);
  if (!probe.driver.empty()) eraseAt(probe.driver, position);
  dropParameter(program, *function, operandsOf(probe.function).size() + position);
}

}  // namespace

void shrinkProbe(Shrinker& shrinker) {
  shrinkSettings(shrinker);
  for (const Function& function : shrinker.original.functions) shrinkToRoot(shrinker, function);
  if (!shrinker.original.probe) return;
  const Probe& original = *shrinker.original.probe;
  const auto offer = [&](std::string_view name, Key detail,
                         const std::function<void(Program&, Probe&)>& change) {
    shrinker.offer(name, detail, [&](Program& program) {
      if (program.probe) change(program, *program.probe);
    });
  };
  using enum Probe::Operator;
  for (const Probe::Operator op : {Gradient, ValueWithGradient, Pullback, ValueWithPullback}) {
    offer("plainer-operator", Key(op), [&](Program&, Probe& probe) {
      probe.op = op;
      probe.twice &= op == Pullback || op == ValueWithPullback;
    });
  }
  for (std::size_t i = 0; i < original.inputs.size(); ++i) {
    offer("remove-input", Key(original.inputs[i], i),
          [&](Program& program, Probe& probe) { dropInput(program, probe, i); });
  }
  offer("pull-back-once", {}, [](Program&, Probe& probe) { probe.twice = false; });
  offer("no-move", {}, [](Program&, Probe& probe) { probe.moves = false; });
  offer("no-symbol-check", {}, [](Program&, Probe& probe) { probe.checksSymbols = false; });
  offer("no-tangent-arithmetic", {}, [](Program&, Probe& probe) { probe.steps.clear(); });
  for (std::size_t i = 0; i < original.steps.size(); ++i) {
    offer("remove-tangent-step", Key(original.steps[i], i),
          [&](Program&, Probe& probe) { eraseAt(probe.steps, i); });
  }
  offer("unit-seed", {}, [](Program&, Probe& probe) { probe.seed = 1; });
  offer("no-generic-caller", {}, [](Program&, Probe& probe) { probe.driver.clear(); });
  for (std::size_t i = 0; i < original.driver.size(); ++i) {
    offer("unconstrained-caller", Key(original.driver[i].id),
          [&](Program&, Probe& probe) { probe.driver[i] = {probe.driver[i].id}; });
  }
}

}  // namespace wrtcheck::generators::edits
