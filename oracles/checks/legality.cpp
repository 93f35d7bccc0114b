#include <fmt/ranges.h>

#include <algorithm>

#include "oracles/checks/check.h"
#include "oracles/swift/text.h"

namespace wrtcheck::checks {
namespace {

using ast::Diagnostic;
using Errors = std::vector<const swift::Error*>;

// The same error under the name that another release gives it.
std::string_view usualName(std::string_view id) {
  return id == "type_attr_requires_function_type"
             ? name(Diagnostic::attribute_requires_function_type)
             : id;
}

// In the order in which the compiler checks them. None for an ID that no rule has.
std::optional<Diagnostic> diagnosticNamed(std::string_view id) {
#define WRTCHECK_MATCH(diagnostic) \
  if (usualName(id) == #diagnostic) return Diagnostic::diagnostic;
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

// The model has no verdict on other code, such as the arguments of a call.
bool isAtSite(const ast::Subject& subject, const swift::Error& error) {
  const swift::Location& location = error.message.location;
  const bool aboutValue =
      error.message.id == name(Diagnostic::invalid_differentiable_function_conversion_expr);
  return std::ranges::any_of(subject.sites, [&](const ast::Site& site) {
    const auto [first, last] = std::minmax(site.origin.line, site.place.decl().origin.line);
    if (aboutValue && site.as<ast::ConversionSite>() == nullptr) return false;
    const bool isAttribute =
        site.as<ast::AttributeSite>() != nullptr || site.as<ast::RegistrationSite>() != nullptr;
    return site.place.file->name == location.file &&
           (isAttribute ? first <= location.line && location.line <= last
                        : location.line == site.origin.line);
  });
}

struct Difference {
  std::vector<ast::Violation> missing;
  Errors extra;
};

struct Expectation {
  std::vector<ast::Violation> violations{};
  bool complete = true;  // No other error is in order.
};

// The errors of the verdict that no other one can hide.
Expectation expectationOf(const ast::Verdict& verdict) {
  std::vector<ast::Violation> all;
  ast::Recovery worst = ast::Recovery::Clean;
  for (const ast::Outcome& outcome : verdict.outcomes) {
    const auto* illegal = std::get_if<ast::Illegal>(&outcome);
    if (illegal == nullptr) continue;
    for (const ast::Violation& violation : illegal->violations) {
      if (!violation.diagnostic) continue;
      all.push_back(violation);
      worst = std::max(worst, violation.recovery);
    }
  }
  std::erase_if(all, [&](const ast::Violation& each) { return each.recovery != worst; });
  if (worst == ast::Recovery::SkipsSource) all.erase(all.begin() + 1, all.end());
  return {std::move(all), worst == ast::Recovery::Clean};
}

std::string_view idOf(const ast::Violation& violation) {
  return violation.diagnostic ? name(*violation.diagnostic) : "";
}

// Compares the two as multisets. The compiler checks some declarations twice, so an error that it
// repeats in one place is no further error.
Difference compare(const Expectation& expected, const std::vector<swift::Error>& observed) {
  Difference difference{expected.violations, {}};
  auto& missing = difference.missing;
  for (auto error = observed.begin(); error != observed.end(); ++error) {
    const swift::Message& message = error->message;
    const auto found = std::find_if(missing.begin(), missing.end(), [&](const auto& violation) {
      return idOf(violation) == usualName(message.id);
    });
    const auto isTwin = [&](const swift::Error& earlier) {
      return earlier.message.id == message.id && earlier.message.location == message.location;
    };
    if (found != missing.end()) {
      missing.erase(found);
    } else if (expected.complete && std::none_of(observed.begin(), error, isTwin)) {
      difference.extra.push_back(&*error);
    }
  }
  return difference;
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
void nameByFirstDifference(const Difference& difference, Symptom& disagreement) {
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

// A user's file may get the name from elsewhere, but a generated case has all that it declares.
bool namesUndeclaredType(const Trial& trial) {
  const auto isUndeclared = [](const ast::Requirement& each) {
    return each.subject.as<ast::UnknownType>() != nullptr ||
           each.constraint.as<ast::UnknownType>() != nullptr;
  };
  return trial.author == Author::Generator &&
         std::ranges::any_of(trial.subject.sites, [&](const ast::Site& site) {
           const auto* own = site.as<ast::AttributeSite>();
           return own != nullptr && std::ranges::any_of(own->attribute->where, isUndeclared);
         });
}

}  // namespace

Result judgeLegality(const Trial& trial, Evidence& evidence) {
  constexpr swift::Stage stage = swift::Stage::Typecheck;
  const Observation* observation = evidence.of(stage);
  if (std::optional<Result> result = withoutAnswer(observation, stage)) {
    // A test of the crash has to know what is due in its place.
    if (auto* crash = std::get_if<Symptom>(&*result);
        crash != nullptr && !whyUndecided(trial.expected))
      crash->expected = describeExpected(expectationOf(trial.expected).violations);
    return *result;
  }
  const bool accepted = observation->ending == Observation::Ending::Accepted;
  if (namesUndeclaredType(trial)) {
    if (!accepted) return Agreed{};
    return Symptom{Kind::WrongAccept,
                   "legality: undeclared type",
                   "An attribute that names an undeclared type is accepted",
                   "rejected",
                   "accepted",
                   stage};
  }
  if (const auto reason = whyUndecided(trial.expected)) {
    // Real code nearly always has some such site, and the others are still worth comparing.
    const auto isLegal = [](const ast::Outcome& each) {
      return std::holds_alternative<ast::Legal>(each);
    };
    if (trial.author == Author::User && accepted &&
        legality(trial.expected) != ast::Legality::Illegal &&
        std::ranges::any_of(trial.expected.outcomes, isLegal)) {
      return Agreed{};
    }
    return Inconclusive{Reason::Undecided, *reason};
  }

  const Expectation expectation = expectationOf(trial.expected);
  const std::vector<ast::Violation>& expected = expectation.violations;
  const Difference difference = compare(expectation, observation->errors);
  if (difference.missing.empty() && difference.extra.empty() && accepted == expected.empty()) {
    return Agreed{};
  }
  for (const swift::Error* error : difference.extra) {
    const std::string& id = error->message.id;
    const bool fromNewParser =
        id == name(Diagnostic::bridged_error) || id == name(Diagnostic::parser_new_parser_errors);
    const bool unforeseeable = trial.author == Author::User && !isAtSite(trial.subject, *error);
    if ((!isAboutDifferentiation(*error) && !fromNewParser) || unforeseeable) {
      return foreignError(*error, stage, trial.author);
    }
  }
  const Kind kind = accepted           ? Kind::WrongAccept
                    : expected.empty() ? Kind::WrongReject
                                       : Kind::WrongAnswer;
  Symptom disagreement{kind,
                       "legality: exit status",
                       "The exit status contradicts the errors",
                       describeExpected(expected),
                       describeObserved(*observation),
                       stage};
  nameByFirstDifference(difference, disagreement);
  return disagreement;
}

}  // namespace wrtcheck::checks
