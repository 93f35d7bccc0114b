#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "harness/package/gradcheck/driver/probe.h"

// Changes to the copies of a user's files. None adds or removes a line.
namespace wrtcheck::gradcheck {

struct Replacement {
  std::size_t begin;
  std::size_t end;
  std::string text;
};

struct Edit {
  enum class Purpose : std::uint8_t {
    Access,       // Lets the end of the file see a private member.
    Script,       // Keeps top-level code from running.
    Observation,  // Reports a cut or the call of a rule.
  };
  Purpose purpose;
  std::size_t file;
  TokenRange tokens;  // An error on their lines may be its fault.
  std::vector<Replacement> replacements;
  std::vector<Replacement> otherwise{};  // If it does not compile.
  std::optional<std::size_t> rule{};     // That it observes.
};

// A place where the user has taken a value out of differentiation.
struct Cut {
  std::string construct;  // Such as `withoutDerivative`.
  std::size_t file;
  std::uint32_t line;
  bool isBehindRule;  // It is in a function whose derivative is written by hand.
};

struct Edits {
  std::vector<Edit> edits;
  std::vector<Cut> cuts;  // A driver knows them by their positions.
};

// `scripts` are the files that may have top-level code.
[[nodiscard]] Edits planEdits(const Outline& outline, const TypeTable& types, const Plan& plan,
                              const std::vector<std::size_t>& scripts);

[[nodiscard]] std::string applied(const std::string& text, std::vector<Replacement> replacements);

}  // namespace wrtcheck::gradcheck
