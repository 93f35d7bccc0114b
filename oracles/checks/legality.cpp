#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "oracles/checks/check.h"
#include "oracles/swift/text.h"

namespace wrtcheck::checks {
namespace {

using ast::Diagnostic;
using Errors = std::vector<const swift::Error*>;

// An error that the compiler adds to another for the same fault.
struct Echo {
  Diagnostic cause;
  std::string_view id;
};

constexpr auto echoes = std::to_array<Echo>({
    {Diagnostic::bridged_error, "bridged_error"},
    {Diagnostic::bridged_error, "parser_new_parser_errors"},
    {Diagnostic::expected_type, "differentiable_attr_empty_where_clause"},
    {Diagnostic::differentiable_attr_empty_where_clause, "expected_type"},
});

// In the order in which the compiler checks them. None for an ID that no rule has.
std::optional<Diagnostic> diagnosticNamed(std::string_view id) {
#define WRTCHECK_MATCH(diagnostic) \
  if (id == #diagnostic) return Diagnostic::diagnostic;
  WRTCHECK_DIAGNOSTICS(WRTCHECK_MATCH)
#undef WRTCHECK_MATCH
  return std::nullopt;
}

// Rules also use general errors such as `cannot_find_in_scope`, but one of those that no rule
// predicts says more about the case than about the compiler.
bool isAboutDifferentiation(const swift::Error& error) {
  const std::string& id = error.message.id;
  return diagnosticNamed(id) && (swift::mentions(id, "diff") || swift::mentions(id, "derivative") ||
                                 swift::mentions(id, "transpose"));
}

struct Difference {
  std::vector<ast::Violation> missing;
  Errors extra;
};

std::vector<ast::Violation> diagnosedViolations(const ast::Verdict& verdict) {
  std::vector<ast::Violation> violations;
  for (const ast::Outcome& outcome : verdict.outcomes) {
    if (const auto* illegal = std::get_if<ast::Illegal>(&outcome)) {
      std::copy_if(illegal->violations.begin(), illegal->violations.end(),
                   std::back_inserter(violations),
                   [](const ast::Violation& violation) { return violation.diagnostic; });
    }
  }
  return violations;
}

std::string_view idOf(const ast::Violation& violation) {
  return violation.diagnostic ? name(*violation.diagnostic) : "";
}

bool echoesAny(std::string_view id, const std::vector<swift::Error>& errors) {
  return std::any_of(echoes.begin(), echoes.end(), [&](const Echo& echo) {
    return echo.id == id && std::any_of(errors.begin(), errors.end(), [&](const auto& error) {
             return error.message.id == name(echo.cause);
           });
  });
}

// Compares the two as multisets. Echoes count on neither side once their cause has been matched.
Difference compare(const std::vector<ast::Violation>& expected,
                   const std::vector<swift::Error>& observed) {
  Difference difference{expected, {}};
  std::vector<swift::Error> matched;
  for (const swift::Error& error : observed) {
    auto& missing = difference.missing;
    const auto found = std::find_if(missing.begin(), missing.end(), [&](const auto& violation) {
      return idOf(violation) == error.message.id;
    });
    if (found == missing.end()) {
      difference.extra.push_back(&error);
    } else {
      missing.erase(found);
      matched.push_back(error);
    }
  }
  std::erase_if(difference.extra,
                [&](const swift::Error* error) { return echoesAny(error->message.id, matched); });
  std::erase_if(difference.missing,
                [&](const auto& violation) { return echoesAny(idOf(violation), matched); });
  return difference;
}

// After a syntax error the parser skips ahead, and what it says of the rest is anyone's guess.
bool derailsParser(const ast::Violation& violation) {
  return violation.rule == ast::Rule::AttrSyntax ||
         violation.diagnostic == Diagnostic::attr_differentiable_kind_not_supported ||
         violation.diagnostic == Diagnostic::attr_differentiable_unknown_kind;
}

std::string describeExpected(const std::vector<ast::Violation>& violations) {
  std::vector<std::string> parts;
  parts.reserve(violations.size());
  for (const ast::Violation& violation : violations) {
    parts.push_back(fmt::format("{} (rule {})", idOf(violation), name(violation.rule)));
  }
  return parts.empty() ? "accepted" : fmt::format("rejected with {}", fmt::join(parts, ", "));
}

std::string describeObserved(const Observation& observation) {
  if (observation.ending == Observation::Ending::Accepted) return "accepted";
  std::vector<std::string_view> ids;
  for (const swift::Error& error : observation.errors) ids.emplace_back(error.message.id);
  return ids.empty() ? fmt::format("{} without an error", observation.status)
                     : fmt::format("rejected with {}", fmt::join(ids, ", "));
}

// A step that is skipped or that misfires changes which later errors show, so a bug is named
// after the earliest one that differs.
void nameByFirstDifference(const Difference& difference, Disagreed& disagreement) {
  const auto missing = std::min_element(
      difference.missing.begin(), difference.missing.end(),
      [](const auto& left, const auto& right) { return left.diagnostic < right.diagnostic; });
  std::optional<Diagnostic> extra;
  for (const swift::Error* error : difference.extra) {
    const std::optional<Diagnostic> diagnostic = diagnosticNamed(error->message.id);
    if (diagnostic && (!extra || diagnostic < extra)) extra = diagnostic;
  }
  if (missing != difference.missing.end() && (!extra || missing->diagnostic < extra)) {
    disagreement.signature = fmt::format("legality: missing {}", idOf(*missing));
    disagreement.title =
        fmt::format("No error {} for rule {}", idOf(*missing), name(missing->rule));
  } else if (extra) {
    disagreement.signature = fmt::format("legality: unexpected {}", name(*extra));
    disagreement.title = fmt::format("Unexpected error {}", name(*extra));
  }
}

std::optional<std::string> whyUndecided(const ast::Verdict& verdict) {
  for (const ast::Outcome& outcome : verdict.outcomes) {
    if (const auto* undecided = std::get_if<ast::Undecided>(&outcome)) return undecided->reason;
  }
  return std::nullopt;
}

}  // namespace

Result judgeLegality(const Trial& trial, Evidence& evidence) {
  constexpr swift::Stage stage = swift::Stage::Typecheck;
  const Observation* observation = evidence.of(stage);
  if (std::optional<Result> result = withoutAnswer(observation, stage)) return *result;
  if (const auto reason = whyUndecided(trial.expected))
    return Inconclusive{"undecided: " + *reason};

  std::vector<ast::Violation> expected = diagnosedViolations(trial.expected);
  const bool derailed = std::any_of(expected.begin(), expected.end(), derailsParser);
  if (derailed) std::erase_if(expected, std::not_fn(derailsParser));
  Difference difference = compare(expected, observation->errors);
  if (derailed) difference.extra.clear();

  const bool accepted = observation->ending == Observation::Ending::Accepted;
  if (difference.missing.empty() && difference.extra.empty() && accepted == expected.empty()) {
    return Agreed{};
  }
  for (const swift::Error* error : difference.extra) {
    const std::string& id = error->message.id;
    const bool fromNewParser =
        id == name(Diagnostic::bridged_error) || id == name(Diagnostic::parser_new_parser_errors);
    if (!isAboutDifferentiation(*error) && !fromNewParser) {
      return foreignError(*error, stage, trial.author);
    }
  }
  const Kind kind = accepted           ? Kind::WrongAccept
                    : expected.empty() ? Kind::WrongReject
                                       : Kind::WrongAnswer;
  Disagreed disagreement{kind,
                         "legality: exit status",
                         "The exit status contradicts the errors",
                         describeExpected(expected),
                         describeObserved(*observation),
                         stage};
  nameByFirstDifference(difference, disagreement);
  return disagreement;
}

}  // namespace wrtcheck::checks
