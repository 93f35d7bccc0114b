#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "model/spec/quirk.h"
#include "oracles/checks/evidence.h"

namespace wrtcheck::checks {

// A finding that shows itself in several ways is filed under the first of them.
enum class Kind : std::uint8_t {
  WrongGradient,
  WrongAccept,
  WrongReject,
  Crash,
  RuntimeCrash,
  Hang,
  WrongAnswer,
  Internal,  // Our own fault.
};

[[nodiscard]] std::string_view name(Kind kind);
[[nodiscard]] std::optional<Kind> kindNamed(std::string_view name);

struct Agreed {
  std::uint64_t items = 0;  // The symbols, types or declarations compared, if the check counts.
};

// What some symptoms have besides their kind.
struct DoesNotLink {};
struct WrongNumbers {
  std::string printed;
};
struct Death {
  std::string activity;      // It stays the same where a fault dies differently each time.
  bool afterErrors = false;  // The compiler had rejected its input before it died.
  std::vector<std::uint32_t> lines{};  // Those of a user's file that its last words name.
};
using Detail = std::variant<std::monostate, DoesNotLink, WrongNumbers, Death>;

// How what a toolchain did differs from what was due.
struct Symptom {
  Kind kind;
  // Equal for all cases that show one bug, so free of names, lines and numbers.
  std::string signature;
  std::string title;
  std::string expected;
  std::string observed;
  std::optional<swift::Stage> stage{};  // The compiler run that shows it, if any does.
  std::optional<ast::Case> variant{};   // What that run compiled, if not the case itself.
  bool vague = false;                   // Unrelated bugs may well have the same signature.
  std::optional<std::string> symbol{};  // If it takes the demangler to show it: what to give that.
  std::size_t actions = SIZE_MAX;       // How many of the stage's actions it takes to show it.
  Detail detail{};
  // It vanishes when the model has these. For a crash or hang: they change the verdict on the case.
  spec::Quirks quirks{};
};

[[nodiscard]] bool isFailureToAnswer(Kind kind);
[[nodiscard]] bool isExplainedByQuirks(const Symptom& symptom);

enum class Reason : std::uint8_t {
  Undecided,     // The model cannot say what is due.
  JudgesDiffer,  // The model and the reference differ, which is a finding of its own.
  OtherError,    // A user's file has an error outside the rules of differentiation.
  Limitation,    // The compiler refuses what it does not claim to differentiate.
  Declined,      // A later stage refuses the case with an ordinary error.
  NoSil,         // The stage that the check reads has failed.
  NoAnswer,      // A tool was killed from outside, or wrote too much.
  Unreadable,    // We cannot read the answer.
  Discarded,     // The program has no exact answer.
  Unconfirmed,   // It did not show again, and a busy machine or our own batch may be why.
  FailsOnBaseline,
  OutOfTime,
};

// Neither a pass nor a finding.
struct Inconclusive {
  Reason reason;
  std::string detail{};
};
[[nodiscard]] std::string describe(const Inconclusive& inconclusive);

struct Skipped {};  // The check does not apply.
struct Pending {};  // It has asked for evidence that is not there yet.

using Result = std::variant<Agreed, Symptom, Inconclusive, Skipped, Pending>;

// The result when a compiler has neither accepted nor rejected a program: Pending for null, a
// crash, a hang, or Inconclusive.
[[nodiscard]] std::optional<Result> withoutAnswer(const Observation* observation,
                                                  swift::Stage stage);

// The result for an error that is none of the model's business.
enum class Author : std::uint8_t { Generator, User };
[[nodiscard]] Result foreignError(const swift::Error& error, swift::Stage stage, Author author);

}  // namespace wrtcheck::checks
