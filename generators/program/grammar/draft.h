#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "generators/program/grammar/picker.h"
#include "model/program/build.h"
#include "model/program/types.h"

namespace wrtcheck::generators::programs {

using MaybeExpression = std::optional<Expression>;
using MaybeStatement = std::optional<Statement>;

struct ScopeEntry {
  Variable variable;
  bool varied = false;  // It may depend on the inputs of the derivative.
  bool changeable = false;
  bool capturable = true;
  bool captured = false;
  unsigned uses = 0;
};

// The function whose body is being drawn.
struct Frame {
  std::vector<Generic> generics{};
  const Function* function = nullptr;
  std::vector<ScopeEntry> scope{};
  Block* block = nullptr;  // Takes the statements that the one being drawn needs before it.
  Function::Effect mayThrow = Function::Effect::None;
  unsigned loops = 0;
  bool isField = false;  // No function, but the fields of a type.
  bool mayAwait = false;
};

// One program while it is drawn, from the probe down: types and functions are declared when an
// expression needs them, so all are used. This is all the state that the productions share.
//
// No production has to be right about every rule of Swift. What validate() refuses is drawn again,
// and a production that cannot go on throws Invalid too.
struct Draft : Picker {
  Draft(Choices& choices, const Features& allowed, const Policy& odds)
      : Picker(
            choices, allowed,
            allowed.has(Feature::Wide) ? odds.budget.productionsIfWide : odds.budget.productions),
        policy(odds) {}

  // Once the program has its settings and its access level.
  void prepare() {
    calleesHidden = program.settings.layout != Settings::Layout::OneFile || isExported(program);
    if (!allows(Feature::Conversion) && allows(Feature::Doubles)) mainScalar = TypeKind::Double;
  }

  Frame& frame() { return frames.back(); }
  Context context() { return {program, frame().generics}; }
  // A new variable in the scope.
  Variable bind(const Type& type, bool varied, bool changeable = false) {
    return frame()
        .scope.emplace_back(ScopeEntry{{ids.next<VariableId>(), type}, varied, changeable})
        .variable;
  }

  const Policy& policy;
  Program program;
  FreshIds ids;
  std::deque<Frame> frames{1};
  Type mainScalar{TypeKind::Float};
  bool mayFail = false;        // It has `nil` and `throw`, and so neither `!` nor `try!`.
  bool calleesHidden = false;  // They may be out of the compiler's sight, and need the attribute.
  int functionsLeft = 0;
  int statementsLeft = 0;
  std::size_t numbersDrawn = 0;
  std::vector<Expression> repeatableCalls;  // Without arguments.
};

}  // namespace wrtcheck::generators::programs
