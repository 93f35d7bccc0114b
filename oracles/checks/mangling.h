#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/checks/check.h"
#include "oracles/reference/mangling/neighbours.h"

// The parts of the `mangling` check.
namespace wrtcheck::checks {

// What the compiler has written byte for byte as we do, and what its demangler is asked about.
struct Tally {
  std::uint64_t compared = 0;
  std::vector<std::string> symbols{};
};

// Each gives no result if it has found nothing wrong.
[[nodiscard]] std::optional<Result> compareSymbols(const Trial& trial, const Observation& sil,
                                                   swift::Stage stage, Tally& tally);
[[nodiscard]] std::optional<Result> compareDemangler(const std::vector<std::string>& symbols,
                                                     Evidence& evidence);

// A program that takes the differentiable types of a case as parameters, and does nothing else.
class TypeProbe {
 public:
  // Types that are outside the mangler's subset are left out.
  explicit TypeProbe(const Trial& trial);

  // Whether the compiler has been over it with `-g`, as `compareDebugTypes` needs.
  [[nodiscard]] bool isAnswered(Evidence& evidence) const;
  [[nodiscard]] std::optional<Result> compareDebugTypes(Evidence& evidence, Tally& tally) const;
  [[nodiscard]] std::optional<Result> findCollision(Evidence& evidence) const;

 private:
  [[nodiscard]] ast::Case programOf(const std::vector<ast::Decl>& functions) const;
  [[nodiscard]] Result explainCrash(Symptom crash, const Observation& ir, Evidence& evidence) const;
  // The families of modifiers without which the compiler survives. None while it is being asked.
  [[nodiscard]] std::optional<std::vector<std::string_view>> aspectsThatCrash(
      Evidence& evidence) const;
  [[nodiscard]] std::optional<Result> confirmCollision(const ast::Decl& probe,
                                                       const mangling::Neighbour& other,
                                                       Evidence& evidence) const;

  const Trial& trial_;
  std::vector<ast::Decl> functions_;  // One for each type.
  ast::Case program_;
};

// The program that the names in an observation belong to, if a batch has renamed it.
[[nodiscard]] std::optional<ast::Case> renamedProgram(const Observation& observation);

// How `observed` departs from our symbol `expected`, in words that do not depend on the case.
[[nodiscard]] std::string describeDeparture(const std::string& expected,
                                            const std::string& observed);
// The same for the printed form of `symbol`.
[[nodiscard]] std::string describeMisprint(const std::string& symbol, const std::string& observed);

[[nodiscard]] std::size_t commonPrefix(std::string_view left, std::string_view right);

}  // namespace wrtcheck::checks
