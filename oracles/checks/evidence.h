#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/signature/case.h"
#include "oracles/swift/crash.h"
#include "oracles/swift/demangler.h"
#include "oracles/swift/diagnostics.h"
#include "oracles/swift/metadata_program.h"
#include "oracles/swift/module_views.h"
#include "oracles/swift/printed_ast.h"
#include "oracles/swift/stage.h"
#include "oracles/swift/symbols.h"
#include "oracles/swift/witnesses.h"

namespace wrtcheck::checks {

// What a compiler made of one program at one stage. Names and lines are the program's own, whether
// or not it shared the compiler with others. Only mangled names are as the compiler wrote them.
struct Observation {
  enum class Ending : std::uint8_t {
    Accepted,
    Rejected,
    Crashed,
    Hung,
    Unknown,  // It was killed from outside, wrote too much, or was never run.
  };
  Ending ending = Ending::Unknown;
  swift::Step step = swift::Step::Compile;  // The one that has ended so.
  std::vector<swift::Error> errors{};
  std::vector<swift::PrintedAttribute> attributes{};  // From Stage::PrintAst.
  std::vector<swift::Witness> witnesses{};            // From Stage::Silgen and Stage::Sil.
  // From the same two. In a batch, only those that have one of the program's own names in them.
  std::vector<std::string> symbols{};
  std::vector<swift::DebugVariable> variables{};  // From Stage::DebugIr.
  swift::Views views{};                           // From Stage::Serialize.
  std::vector<swift::Reading> readings{};         // From Stage::Metadata.
  std::string printed{};                          // From Stage::Program, once that has run.
  // For the stages with mangled names, if a batch has renamed the program: the source that the
  // mangled names belong to.
  std::optional<syntax::Source> compiledAs{};
  swift::Crash crash{};
  std::string unreadableName{};  // Its own mangled name, if that is what it has crashed on.
  std::string status{};          // Such as "signal 6 (SIGABRT)".
  std::string output{};          // Raw, and only from a compiler that had this program alone.
  std::vector<std::size_t> outputEnds{};  // Where in that each action of the stage has ended.
};

// Where a check gets its observations. Null means "noted": the check returns Pending, the harness
// compiles what all the cases have asked for in batches, and the check is called again. So ask
// for all that is needed at once.
class Evidence {
 public:
  virtual ~Evidence() = default;
  // Of the case itself.
  [[nodiscard]] virtual const Observation* of(swift::Stage stage) = 0;
  // Of a program that the check has derived from the case.
  [[nodiscard]] virtual const Observation* of(const ast::Case& variant, swift::Stage stage) = 0;
  // What the toolchain's demangler makes of each symbol.
  [[nodiscard]] virtual const std::vector<swift::Demangling>* demangled(
      const std::vector<std::string>& symbols) = 0;
};

}  // namespace wrtcheck::checks
