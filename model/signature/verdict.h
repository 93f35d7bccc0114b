#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/signature/attribute.h"
#include "model/signature/diagnostic.h"
#include "model/signature/rule.h"
#include "model/signature/site.h"

namespace wrtcheck::ast {

// An input or output of a function, at source level.
struct Slot {
  enum class Kind : std::uint8_t { Result, Self, Parameter };
  Kind kind;
  // Of a parameter (a setter's new value is 0), or of an element of the result after the one-level
  // split.
  std::uint32_t position = 0;
  bool operator==(const Slot&) const = default;
};

// Whose tangents a differential or a pullback takes and returns, in source order.
struct LinearMap {
  struct Input {
    Slot slot;
    bool inout = false;
    bool operator==(const Input&) const = default;
  };
  std::vector<Input> inputs{};
  std::vector<Slot> outputs{};
  bool operator==(const LinearMap&) const = default;
};

// How one function, accessor or function type is differentiated.
struct Differentiation {
  std::optional<AccessorKind> accessor{};
  std::vector<Slot> wrt{};      // `self` first.
  std::vector<Slot> results{};  // Formal results, `inout` parameters, then `self`.
  std::vector<std::uint32_t> parameterIndices{};  // As in a SIL witness.
  std::vector<std::uint32_t> resultIndices{};
  LinearMap differential{};
  LinearMap pullback{};
  // False, with no indices, where they depend on whether a type that cannot be seen is a tuple.
  bool indicesKnown = true;
  bool operator==(const Differentiation&) const = default;
};

struct Legal {
  // By the kind of site. Attribute: the function, or the getter and then any setter. `@derivative`:
  // the original. Differentiable function type: that type. Witness: the requirement's sets that
  // the witness has no attribute for, as they apply to the witness. Any other: none.
  std::vector<Differentiation> functions{};
  // Positions among the site's candidates: what is overridden, the witness, or what is overloaded.
  // Empty if the site turns out to relate nothing.
  std::vector<std::uint32_t> related{};
  bool operator==(const Legal&) const = default;
};

// What an error does to the other errors of its file. The later a value, the more it hides.
enum class Recovery : std::uint8_t {
  Clean,        // Nothing.
  Unspecified,  // The compiler goes on with what is left, which may add errors or hide clean ones.
  SkipsSource,  // The parser loses its place: no other error is certain.
};

struct Violation {
  Rule rule;
  // None only for `signature-invalid`, where the error is another site's.
  std::optional<Diagnostic> diagnostic{};
  Recovery recovery = Recovery::Clean;
  bool operator==(const Violation&) const = default;
};

// "Did you mean to differentiate with respect to `y`?", with a fix-it that inserts `wrt: y`.
struct WrtSuggestion {
  std::vector<Slot> wrt;
  bool operator==(const WrtSuggestion&) const = default;
};

struct Illegal {
  std::vector<Violation> violations;  // One for each error, the first error first.
  std::optional<WrtSuggestion> suggestion{};
  std::vector<std::uint32_t> related{};  // As in Legal.
  bool operator==(const Illegal&) const = default;
};

struct Undecided {
  std::string reason;
  bool operator==(const Undecided&) const = default;
};

using Outcome = std::variant<Legal, Illegal, Undecided>;

// One outcome for each of findSites(), in the same order.
struct Verdict {
  std::vector<Outcome> outcomes{};
  bool operator==(const Verdict&) const = default;
};

enum class Legality : std::uint8_t { Legal, Illegal, Undecided };

// Illegal if any site is; otherwise undecided if any site is.
[[nodiscard]] Legality legality(const Verdict& verdict);

// The first site on which two verdicts contradict each other. An undecided site contradicts
// nothing, and nor do unknown indices.
[[nodiscard]] std::optional<std::size_t> firstConflict(const Verdict& left, const Verdict& right);

// The candidates of an override, witness or overload site that its outcome relates it to.
[[nodiscard]] std::vector<DeclRef> relatedDeclarations(const Site& site, const Outcome& outcome);

// One line with every field, for reports of disagreements.
[[nodiscard]] std::string describe(const Outcome& outcome);

// A case with its lookup and its sites, which every judge needs. It points into the case.
struct Subject {
  explicit Subject(const Case& program) : lookup(program), sites(findSites(lookup)) {}
  explicit Subject(Case&&) = delete;

  Lookup lookup;
  std::vector<Site> sites;
};

}  // namespace wrtcheck::ast
