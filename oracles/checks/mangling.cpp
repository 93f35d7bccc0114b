#include "oracles/checks/mangling.h"

#include <utility>

#include "model/syntax/parser.h"
#include "oracles/reference/symbols/symbols.h"

namespace wrtcheck::checks {
namespace {

Symptom demanglerFault(Kind kind, const std::string& fault, const std::string& symbol,
                       std::string expected, std::string observed) {
  return {.kind = kind,
          .signature = "mangling: swift-demangle " + fault,
          .title = "swift-demangle " + fault,
          .expected = std::move(expected),
          .observed = std::move(observed),
          .symbol = symbol};
}

std::optional<Result> compareDemangling(const std::string& symbol,
                                        const swift::Demangling& theirs) {
  using Ending = swift::Demangling::Ending;
  if (theirs.ending == Ending::Unknown)
    return Inconclusive{Reason::NoAnswer, "swift-demangle, " + theirs.status};
  symbols::Arena arena;
  const std::string text = symbols::print(symbols::demangle(symbol, arena));
  if (theirs.ending != Ending::Answered) {
    const bool hung = theirs.ending == Ending::Hung;
    return demanglerFault(hung ? Kind::Hang : Kind::Crash, hung ? "hangs" : "crashes", symbol, text,
                          theirs.status);
  }
  if (theirs.compact == symbol) {
    return demanglerFault(Kind::WrongAnswer, "cannot read a symbol", symbol, text, symbol);
  }
  if (theirs.compact != text) {
    return demanglerFault(Kind::WrongAnswer, "prints " + describeMisprint(symbol, theirs.compact),
                          symbol, text, theirs.compact);
  }
  if (theirs.remangled == symbol) return std::nullopt;
  return demanglerFault(Kind::WrongAnswer,
                        "remangles " + describeDeparture(symbol, theirs.remangled), symbol, symbol,
                        theirs.remangled);
}

// Errors in bodies leave no SIL, but SILGen has named most things before they are found.
const Observation* silOf(Evidence& evidence, swift::Stage& stage) {
  const Observation* sil = evidence.of(stage);
  if (sil == nullptr || sil->ending != Observation::Ending::Rejected) return sil;
  stage = swift::Stage::Silgen;
  return evidence.of(stage);
}

Result judgeAccepted(const Trial& trial, Evidence& evidence) {
  swift::Stage stage = swift::Stage::Sil;
  const Observation* sil = silOf(evidence, stage);
  if (sil == nullptr) return Pending{};
  if (sil->ending != Observation::Ending::Accepted) {
    // Other crashes are for `compile` to report.
    if (!sil->unreadableName.empty()) return withoutAnswer(sil, stage).value();
    return Inconclusive{Reason::NoSil, sil->status};
  }
  const TypeProbe probe(trial);
  if (!probe.isAnswered(evidence)) return Pending{};
  Tally tally;
  if (auto result = compareSymbols(trial, *sil, stage, tally)) return *result;
  if (auto result = probe.compareDebugTypes(evidence, tally)) return *result;
  if (tally.compared == 0) return Skipped{};
  if (auto result = compareDemangler(tally.symbols, evidence)) return *result;
  if (auto result = probe.findCollision(evidence)) return *result;
  return Agreed{tally.compared};
}

}  // namespace

std::optional<ast::Case> renamedProgram(const Observation& observation) {
  if (!observation.compiledAs) return std::nullopt;
  return syntax::parse(std::vector{*observation.compiledAs});
}

std::optional<Result> compareDemangler(const std::vector<std::string>& symbols,
                                       Evidence& evidence) {
  const std::vector<swift::Demangling>* answers = evidence.demangled(symbols);
  if (answers == nullptr) return Pending{};
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    if (auto result = compareDemangling(symbols[i], answers->at(i))) return result;
  }
  return std::nullopt;
}

Result judgeMangling(const Trial& trial, Evidence& evidence) {
  if (std::optional<Result> result = unlessAccepted(trial, evidence)) return *result;
  try {
    return judgeAccepted(trial, evidence);
  } catch (const symbols::SymbolError& error) {
    if (error.failure() == symbols::Failure::overLimit)
      return Inconclusive{Reason::Unreadable, error.what()};
    return Symptom{Kind::Internal, "mangling: our own symbol is unreadable",
                   "The reference cannot read a symbol that it has made", "a tree", error.what()};
  }
}

}  // namespace wrtcheck::checks
