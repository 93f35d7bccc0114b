#include <algorithm>

#include "generators/program/edits/editor.h"

namespace wrtcheck::generators::edits {
namespace {

void editSettings(Editor& editor) {
  const auto offer = [&](std::string_view name, void (*change)(Program&)) {
    editor.offer(name, 0, 0, change);
  };
  offer("settings", [](Program& each) { each.settings = {}; });
  offer("optimization", [](Program& each) { each.settings.optimization = {}; });
  offer("speed", [](Program& each) { each.settings.optimization = Settings::Optimization::Speed; });
  offer("layout", [](Program& each) { each.settings.layout = {}; });
  offer("debug info", [](Program& each) { each.settings.debugInfo = false; });
  offer("language", [](Program& each) { each.settings.swift6 = false; });
  offer("evolution", [](Program& each) { each.settings.evolution = false; });
  offer("bodies", [](Program& each) { each.settings.skipBodies = false; });
  offer("verify", [](Program& each) { each.settings.verify = false; });
  offer("whole module", [](Program& each) { each.settings.wholeModule = false; });
  offer("testing", [](Program& each) { each.settings.testing = false; });
  offer("public", [](Program& each) { each.access = Program::Access::Public; });
  offer("internal", [](Program& each) {
    each.access = Program::Access::Internal;
    for (Function& function : each.functions) function.inlining = {};
    for (Nominal& nominal : each.nominals) nominal.frozen = false;
  });
  offer("two files", [](Program& each) {
    each.settings.layout = std::min(each.settings.layout, Settings::Layout::TwoFiles);
  });
}

// Starts from another function, which leaves its callers unused.
void editRoot(Editor& editor, const Function& function) {
  if (function.implements != 0) return;
  const auto makeRoot = [&](Program& program) {
    program.root = function.id;
    if (isNested(function)) functionIn(program, function.id).role = Role::Free;
  };
  for (const bool attribute : {false, true}) {
    editor.offer("root", function.id, attribute ? 1 : 0, [&](Program& program) {
      program.probe.reset();
      makeRoot(program);
      functionIn(program, function.id).attribute |= attribute;
    });
  }
  if (!editor.original.probe || !function.generics.empty() || hasSelf(function)) return;
  editor.offer("probed", function.id, 0, [&](Program& program) {
    Probe probe{
        .function = {ExpressionKind::Reference, {TypeKind::Differentiable}, {}, function.id}};
    for (const Parameter& each : function.parameters) {
      probe.function.type.parts.push_back(each.type);
      probe.inputs.push_back(simplestValue(program, each.type));
    }
    probe.function.type.parts.push_back(function.result);
    program.probe = probe;
    makeRoot(program);
  });
}

}  // namespace

void editProbe(Editor& editor) {
  editSettings(editor);
  for (const Function& function : editor.original.functions) editRoot(editor, function);
  if (!editor.original.probe) return;
  const auto offer = [&](std::string_view name, std::uint64_t detail,
                         const std::function<void(Probe&)>& change) {
    editor.offer(name, 0, detail, [&](Program& program) {
      if (program.probe) change(*program.probe);
    });
  };
  using enum Probe::Operator;
  for (const Probe::Operator op : {Gradient, ValueWithGradient, Pullback, ValueWithPullback}) {
    offer("operator", static_cast<std::uint64_t>(op), [&](Probe& probe) {
      probe.op = op;
      probe.twice &= op >= Pullback;
    });
  }
  const Probe& original = *editor.original.probe;
  for (std::size_t i = 0; i < original.inputs.size() && refersToFunction(original.function); ++i) {
    editor.offer("input", hashOf(original.inputs[i]), i, [&](Program& program) {
      if (!program.probe) return;
      Probe& probe = *program.probe;
      const auto offset = static_cast<std::ptrdiff_t>(i);
      probe.inputs.erase(probe.inputs.begin() + offset);
      probe.function.type.parts.erase(probe.function.type.parts.begin() + offset);
      if (!probe.driver.empty()) probe.driver.erase(probe.driver.begin() + offset);
      dropParameter(program, probe.function.id, probe.function.operands.size() + i);
    });
  }
  offer("once", 0, [](Probe& probe) { probe.twice = false; });
  offer("seed", 0, [](Probe& probe) { probe.seed = 1; });
  offer("driver", 0, [](Probe& probe) { probe.driver.clear(); });
  for (std::size_t i = 0; i < editor.original.probe->driver.size(); ++i) {
    offer("driver pin", editor.original.probe->driver[i].id,
          [&](Probe& probe) { probe.driver[i] = {probe.driver[i].id}; });
  }
}

}  // namespace wrtcheck::generators::edits
