#include "oracles/checks/result.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace wrtcheck::checks {
namespace {

constexpr auto kindNames =
    std::to_array<std::string_view>({"wrong-gradient", "wrong-accept", "wrong-reject", "crash",
                                     "runtime-crash", "hang", "wrong-answer", "internal"});
static_assert(kindNames.size() == static_cast<std::size_t>(Kind::Internal) + 1);

constexpr std::string_view survival = "the compiler accepts or rejects it";

}  // namespace

std::string_view name(Kind kind) { return kindNames.at(static_cast<std::size_t>(kind)); }

std::optional<Kind> kindNamed(std::string_view name) {
  const auto* found = std::find(kindNames.begin(), kindNames.end(), name);
  if (found == kindNames.end()) return std::nullopt;
  return static_cast<Kind>(found - kindNames.begin());
}

bool isFailureToAnswer(Kind kind) { return kind == Kind::Crash || kind == Kind::Hang; }

bool isExplainedByQuirks(const Symptom& symptom) {
  return !symptom.quirks.empty() && !isFailureToAnswer(symptom.kind);
}

std::string describe(const Inconclusive& inconclusive) {
  constexpr auto words = std::to_array<std::string_view>(
      {"undecided", "the model and the reference differ", "an error outside the rules",
       "limitation", "declined", "no SIL", "no answer", "unreadable", "discarded", "unconfirmed",
       "it fails on the baseline too", "out of time"});
  static_assert(words.size() == static_cast<std::size_t>(Reason::OutOfTime) + 1);
  return fmt::format("{}{}{}", words.at(static_cast<std::size_t>(inconclusive.reason)),
                     inconclusive.detail.empty() ? "" : ": ", inconclusive.detail);
}

std::optional<Result> withoutAnswer(const Observation* observation, swift::Stage stage) {
  if (observation == nullptr) return Pending{};
  switch (observation->ending) {
    case Observation::Ending::Accepted:
    case Observation::Ending::Rejected:
      break;
    case Observation::Ending::Crashed: {
      const std::string headline = swift::headline(observation->crash);
      return Symptom{Kind::Crash,
                     swift::signature(observation->crash),
                     headline,
                     std::string(survival),
                     fmt::format("{}: {}", observation->status, headline),
                     stage,
                     std::nullopt,
                     observation->crash.vague};
    }
    case Observation::Ending::Hung:
      return Symptom{Kind::Hang,
                     fmt::format("hang: {}", name(stage)),
                     fmt::format("{} does not end", name(stage)),
                     std::string(survival),
                     observation->status,
                     stage};
    case Observation::Ending::Unknown:
      return Inconclusive{Reason::NoAnswer, observation->status};
  }
  return std::nullopt;
}

Result foreignError(const swift::Error& error, swift::Stage stage, Author author) {
  const swift::Message& message = error.message;
  if (message.text.find("This is a compiler bug") != std::string::npos) {
    return Symptom{Kind::WrongReject,
                   "admitted bug: " + message.id,
                   fmt::format("The compiler reports a bug of its own ({})", message.id),
                   "accepted",
                   fmt::format("{} [{}]", message.text, message.id),
                   stage};
  }
  if (author == Author::User) {
    return Inconclusive{Reason::OtherError, fmt::format("{}:{}: {}", message.location.file,
                                                        message.location.line, message.text)};
  }
  return Symptom{Kind::Internal,
                 "invalid case: " + message.id,
                 fmt::format("A generated case is not valid Swift ({})", message.id),
                 "no error outside the rules of differentiation",
                 fmt::format("{} [{}]", message.text, message.id),
                 stage};
}

}  // namespace wrtcheck::checks
