#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "generators/pattern.h"
#include "model/syntax/parser.h"
#include "oracles/checks/check.h"
#include "oracles/swift/crash.h"

namespace wrtcheck::harness {

// Which case of which campaign.
struct Provenance {
  std::uint64_t seed;
  std::uint64_t number;
};

// Before the names of a variant's `derivedFrom` files, which share a folder with its sources.
inline constexpr std::string_view originPrefix = "from-";

enum class SubjectKind : std::uint8_t { Signature, Program };
[[nodiscard]] SubjectKind subjectOf(checks::Check check);

// Where in a case a bug is set off, and the rewrite that avoids it there.
struct Trigger {
  SubjectKind subject = SubjectKind::Program;
  generators::Pattern facts{};
  std::optional<std::string> cure{};  // None if the construct never works.
  bool operator==(const Trigger&) const = default;
};

struct FailureRate {
  std::uint64_t failures = 0;
  std::uint64_t runs = 0;
};

// One input that shows a bug, with all that it takes to see that without wrtcheck.
struct Variant {
  checks::Kind kind = checks::Kind::Internal;
  checks::Check check = checks::Check::Legality;
  std::string fingerprint{};
  std::string version{};                      // Of the compiler that it was seen on.
  std::vector<syntax::Source> sources{};      // The last is the main file.
  std::vector<syntax::Source> derivedFrom{};  // The case, where a check made `sources` from it.
  std::vector<std::vector<std::string>> commands{};  // For a folder that has the sources.
  std::string expected{};
  std::string observed{};
  std::string output{};
  std::optional<Provenance> provenance{};
  bool reduced = false;
  // For a program that is run: all that the last command should print.
  std::optional<std::string> expectedOutput{};
  std::set<std::string> features{};    // Those of the grammar that are left in a reduced program.
  std::optional<std::string> tree{};   // The stored form of a program.
  std::optional<FailureRate> flaky{};  // If it does not fail each time.
  std::optional<std::string> compiler{};  // All that it says of its version.
};

// One bug: a new one, or an entry of the known list.
struct Finding {
  enum class Status : std::uint8_t { Open, Limitation, Fixed };

  std::string id;
  std::string title{};
  Status status = Status::Open;
  std::set<std::string> fingerprints{};
  std::map<std::string, bool> versions{};  // Whether each compiler that was tried has it.
  std::uint64_t count = 0;                 // Cases that have hit it.
  std::vector<Variant> variants{};         // Never empty, and only ever added to.
  std::optional<std::string> fixedIn{};    // The first version without it, if its status is Fixed.
  std::optional<std::string> upstream{};   // A link to its report.
  bool imported = false;                   // It came from a report, and no campaign has found it.
  std::set<std::string> aliases{};         // Ids that it has had, and by which it is still found.
  // Known bugs whose triggers this new one holds, though their experiments do not explain it.
  std::vector<std::string> resembles{};
  int signatureScheme = swift::signatureScheme;  // That of its crash fingerprints.

  std::vector<Trigger> triggers{};      // With none, only an equal fingerprint is this bug.
  std::optional<Variant> twin{};        // A variant after its cure, which works.
  std::vector<Trigger> healedBy{};      // What a campaign has seen to heal a new finding.
  std::optional<std::string> noCure{};  // Why a trigger has none.
  std::optional<std::string> cause{};
  std::optional<std::string> workaround{};
  std::optional<std::string> upstreamSearched{};  // A date.
  bool upstreamIsUmbrella = false;                // That report is of a whole class of bugs.
  std::vector<std::string> seeAlso{};             // Links to what is related, but not the same.
  bool outsideDifferentiation = false;      // It also shows in code that differentiates nothing.
  std::optional<std::string> reproducer{};  // The text of repro.swift, if somebody has written it.
};

[[nodiscard]] std::string_view name(Finding::Status status);
[[nodiscard]] std::optional<Finding::Status> statusNamed(std::string_view name);

// In bytes of source.
[[nodiscard]] std::size_t sizeOf(const Variant& variant);
// A finding keeps a variant for each fingerprint, and for each toolchain that no earlier one fails
// on. It also keeps a few with other features, since one assertion can have several causes.
[[nodiscard]] bool addsAnything(const Variant& variant, const Finding& finding);

[[nodiscard]] bool answersTo(const Finding& finding, std::string_view id);
// Null if none answers to it.
[[nodiscard]] const Finding* findById(const std::vector<Finding>& findings, std::string_view id);

// Whether it is a crash that a compiler without assertions would not have.
[[nodiscard]] bool needsAssertions(const Variant& variant);
// The same of all its variants.
[[nodiscard]] bool alwaysNeedsAssertions(const Finding& finding);

// That of a toolchain with this label, such as `6.2.3#2`.
[[nodiscard]] std::string versionOf(std::string_view label);

// Orders versions such as `6.2.3`, `6.10` and `6.4-dev` by their numbers.
[[nodiscard]] bool isEarlier(std::string_view version, std::string_view other);

// Whether the known list leads one to expect the bug on that version.
[[nodiscard]] bool isExpectedOn(const Finding& finding, const std::string& version);

// Whether the list has it, and expects it of each toolchain that has shown it.
[[nodiscard]] bool isKnown(const Finding& finding, const std::vector<Finding>& known);

// The smallest variant of each kind, in the order of the kinds. The first stands for the finding.
[[nodiscard]] std::vector<const Variant*> bestVariants(const Finding& finding);

// The id for a bug that has none yet. It depends on the arguments alone.
[[nodiscard]] std::string idFor(checks::Kind kind, std::string_view fingerprint);

}  // namespace wrtcheck::harness
