#include "oracles/checks/gradient.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "oracles/swift/text.h"

namespace wrtcheck::checks {
namespace {

// Every right answer is a number that a Float holds. Where its text says otherwise, that is the
// shortest text of a Float, whose last digit is a matter of rounding.
bool isSameNumber(double due, double printed) {
  const auto nearest = static_cast<float>(due);
  return nearest == due ? printed == due : static_cast<float>(printed) == nearest;
}

// The errors about differentiation are few and general; a note says what is in the way.
std::string reasonOf(const swift::Error& error) {
  for (const swift::Message& note : error.notes) {
    if (note.id.starts_with("autodiff_") && !note.id.starts_with("autodiff_when_")) return note.id;
  }
  // The compiler that reads an interface is not always told to print ids.
  return error.message.id.empty()
             ? std::string(swift::trimmed(swift::before(error.message.text, "'")))
             : error.message.id;
}

// Null if none of them is refused in this way.
const Limitation* limitationBehind(const swift::Error& error, const RightAnswer& expected) {
  for (const Limitation& limitation : expected.limitations) {
    for (const std::string& id : limitation.refusals) {
      if (error.message.id == id || std::ranges::count(error.notes, id, &swift::Message::id) > 0) {
        return &limitation;
      }
    }
  }
  return nullptr;
}

// A TBD lists too much for many declarations that have nothing to do with derivatives.
bool isSurplusPlainSymbol(const swift::Error& error) {
  if (error.message.id == "tbd_validation_failure") return true;  // It only sums up.
  const auto isNamed = [&](std::string_view word) {
    return swift::mentions(error.message.text, word);
  };
  return error.message.id == "symbol_in_tbd_not_in_ir" &&
         std::ranges::none_of(std::array{"derivative", "pullback", "differentia", "TangentVector"},
                              isNamed);
}

Result judgeRefusal(const RightAnswer& expected, const Observation& seen) {
  if (seen.step == swift::Step::Link) {
    return Symptom{.kind = Kind::WrongReject,
                   .signature = "does not link",
                   .title = "A valid program does not link",
                   .expected = "it links",
                   .observed = seen.status,
                   .detail = DoesNotLink{}};
  }
  if (seen.errors.empty()) {
    return Symptom{Kind::WrongReject, "refused silently", "A valid program fails without an error",
                   "it compiles", seen.status};
  }
  if (std::ranges::all_of(seen.errors, isSurplusPlainSymbol))
    return Inconclusive{Reason::Limitation, "validate-tbd, outside differentiation"};
  const auto isExcused = [&](const swift::Error& error) {
    return limitationBehind(error, expected) != nullptr;
  };
  if (std::ranges::all_of(seen.errors, isExcused)) {
    return Inconclusive{Reason::Limitation, limitationBehind(seen.errors[0], expected)->feature};
  }
  const auto other = std::ranges::find_if_not(seen.errors, [](const swift::Error& error) {
    return error.message.id.starts_with("autodiff_") || error.message.id == "not_implemented";
  });
  const swift::Error& error =
      other != seen.errors.end() ? *other : *std::ranges::find_if_not(seen.errors, isExcused);
  const std::string reason = reasonOf(error);
  const auto note = std::ranges::find(error.notes, reason, &swift::Message::id);
  return Symptom{Kind::WrongReject, "refused: " + reason,
                 fmt::format("A valid program is refused ({})", reason), "it compiles",
                 fmt::format("{}{} [{}]", error.message.text,
                             note != error.notes.end() ? ": " + note->text : "", reason)};
}

Result judgeNumbers(const RightAnswer& expected, const Observation& seen) {
  const std::vector<double> due = numbersIn(expected.output).value_or(std::vector<double>{});
  const std::optional<std::vector<double>> printed = numbersIn(seen.printed);
  if (printed && std::ranges::equal(due, *printed, isSameNumber)) {
    return Agreed{due.size() - (expected.startsWithValue ? 1 : 0)};
  }
  constexpr std::size_t longest = 4000;  // Room for all the numbers of any probe.
  const std::string_view text = swift::trimmed(seen.printed).substr(0, longest);
  const auto wrong = [&](Kind kind, const char* signature, const char* title, Detail detail) {
    return Symptom{.kind = kind,
                   .signature = signature,
                   .title = title,
                   .expected = fmt::format("it prints {}", swift::trimmed(expected.output)),
                   .observed = fmt::format("it prints {}", text.empty() ? "nothing" : text),
                   .detail = std::move(detail)};
  };
  if (!printed || printed->size() != due.size())
    return wrong(Kind::WrongAnswer, "wrong output", "Missing or malformed output", {});
  const WrongNumbers numbers{std::string(text)};
  if (expected.startsWithValue && !isSameNumber(due.at(0), printed->at(0)))
    return wrong(Kind::WrongAnswer, "wrong value", "Wrong value", numbers);
  // The compiler's own pullback contradicts it, so it needs no second opinion.
  if (expected.endsWithDifferential &&
      std::equal(due.begin(), due.end() - 1, printed->begin(), isSameNumber))
    return wrong(Kind::WrongGradient, wrongDifferential, "Wrong differential", {});
  return wrong(Kind::WrongGradient, "wrong gradient", "Wrong gradient", numbers);
}

}  // namespace

std::optional<std::vector<double>> numbersIn(std::string_view output) {
  std::vector<double> numbers;
  for (const std::string_view line : swift::split(swift::trimmed(output), '\n')) {
    if (line.starts_with(probeHeading)) continue;
    for (const std::string_view word : swift::split(line, ' ')) {
      if (word.empty()) continue;
      const auto [end, error] = std::from_chars(word.begin(), word.end(), numbers.emplace_back());
      if (end != word.end() && !swift::mentions(word, "nan")) return std::nullopt;
      if (end != word.end() || error != std::errc()) numbers.back() = std::nan("");
    }
  }
  return numbers;
}

Result judgeGradient(const RightAnswer& expected, const Observation& seen) {
  using Ending = Observation::Ending;
  if (seen.ending == Ending::Rejected) return judgeRefusal(expected, seen);
  const std::string due = fmt::format("it prints {}", swift::trimmed(expected.output));
  if (seen.step == swift::Step::Run && seen.ending == Ending::Crashed) {
    const std::string& message = seen.crash.message;
    const std::string_view general =
        swift::trimmed(std::string_view(message).substr(0, message.find_first_of("0123456789:")));
    return Symptom{
        Kind::RuntimeCrash, fmt::format("runtime crash{}{}", general.empty() ? "" : ": ", general),
        general.empty() ? "The program dies" : fmt::format("The program traps (\"{}\")", general),
        due, seen.status + (message.empty() ? "" : ": " + message)};
  }
  if (seen.step == swift::Step::Run && seen.ending == Ending::Hung) {
    return Symptom{Kind::Hang, "runtime hang", "The program does not end", due, seen.status};
  }
  if (std::optional<Result> result = withoutAnswer(&seen, swift::Stage::Program)) return *result;
  return seen.step == swift::Step::Run ? judgeNumbers(expected, seen) : Agreed{};
}

SecondOpinion compareDifferences(const RightAnswer& expected, std::string_view printed,
                                 std::string_view values, double scale) {
  auto due = numbersIn(expected.output);
  auto seen = numbersIn(printed);
  for (auto* numbers : {&due, &seen}) {
    if (expected.endsWithDifferential && *numbers && !(*numbers)->empty()) (*numbers)->pop_back();
  }
  const auto pairs = numbersIn(values);
  const std::size_t first = expected.startsWithValue ? 1 : 0;
  if (!due || !seen || !pairs || due->size() != seen->size() ||
      pairs->size() != 2 * (due->size() - first))
    return {};
  std::vector<std::string> estimates;
  bool forReference = true;
  bool forCompiler = true;
  const auto weigh = [&](double estimate, std::size_t i) {
    // The estimate is rough, so it has to be near one side and far from the other.
    const double fromDue = std::abs(estimate - (*due)[i]);
    const double fromSeen = std::abs(estimate - (*seen)[i]);
    const double slack = 0.01 * (1 + std::abs(estimate));
    if (isSameNumber((*due)[i], (*seen)[i])) return;
    forReference &= fromDue <= slack && !(fromSeen <= 4 * fromDue);
    forCompiler &= fromSeen <= slack && fromDue > 4 * fromSeen;
  };
  if (expected.startsWithValue) weigh((pairs->at(0) + pairs->at(1)) / 2, 0);
  for (std::size_t i = first; i < due->size(); ++i) {
    const double estimate = (pairs->at(2 * (i - first)) - pairs->at(2 * (i - first) + 1)) * scale;
    estimates.push_back(fmt::format("{:.4g}", estimate));
    weigh(estimate, i);
  }
  using enum SecondOpinion::Side;
  return {forReference == forCompiler ? Neither
          : forReference              ? Reference
                                      : Compiler,
          fmt::format("{}", fmt::join(estimates, " "))};
}

}  // namespace wrtcheck::checks
