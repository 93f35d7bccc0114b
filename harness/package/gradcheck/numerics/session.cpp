#include "harness/package/gradcheck/numerics/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "oracles/swift/text.h"

namespace wrtcheck::gradcheck {
namespace {

enum class Operation : std::uint8_t { Describe, Evaluate, Derive, Move, Double };
enum class Record : std::uint8_t { Call = 1, Pullback, Results, Tangents };

// After so much time in calls that do not end, the other requests of a run are given up.
constexpr swift::Seconds patience{2};
// A derivative takes longer than its function.
constexpr double derivativeFactor = 10;
// Bounds what one run writes, and the memory that it never frees.
constexpr std::size_t mostWordsInRun = 1U << 19U;

template <class Number>
void put(Words& words, Number number) {
  words.push_back(static_cast<double>(number));
}

void putCounted(Words& words, const Words& part) {
  put(words, part.size());
  words.insert(words.end(), part.begin(), part.end());
}

Words startRequest(Operation operation, std::size_t probe, const HeldCuts& held) {
  Words words;
  put(words, static_cast<int>(operation));
  put(words, probe);
  putCounted(words, {held.begin(), held.end()});
  return words;
}

struct Exchange {
  std::vector<Words> answers;  // Fewer than the requests, if the driver has given up.
  swift::ProcessResult process;
};

Exchange exchange(const RunDriver& run, std::span<const Words> requests, swift::Seconds limit) {
  Words words{0, limit.count()};
  put(words, std::max(1, static_cast<int>(patience / limit)));
  put(words, requests.size());
  for (const Words& request : requests) putCounted(words, request);
  words[0] = static_cast<double>(words.size() - 1);
  Exchange result{
      {}, run({reinterpret_cast<const char*>(words.data()), words.size() * sizeof(double)})};
  words.resize(result.process.out.size() / sizeof(double));
  std::memcpy(words.data(), result.process.out.data(), words.size() * sizeof(double));
  for (std::size_t at = 0; at < words.size();) {
    if (!(words[at] >= 1 && words[at] < static_cast<double>(words.size() - at))) break;
    const std::span<const double> answer = WordReader(std::span(words).subspan(at)).counted();
    result.answers.emplace_back(answer.begin(), answer.end());
    at += answer.size() + 1;
  }
  return result;
}

const Shape* readShape(WordReader& reader, std::vector<Shape*>& seen, std::deque<Shape>& shapes) {
  const std::size_t index = reader.count();
  if (index < seen.size()) return seen[index];
  Shape& shape = *seen.emplace_back(&shapes.emplace_back());
  shape.kind = static_cast<Shape::Kind>(reader.count());
  shape.name = reader.text();
  shape.bytes = reader.count();
  for (std::size_t left = reader.count(); left > 0; --left) {
    std::string name = reader.text();
    shape.parts.push_back({std::move(name), readShape(reader, seen, shapes)});
  }
  return &shape;
}

Words copyOf(std::span<const double> words) { return {words.begin(), words.end()}; }

}  // namespace

Catalogue describeProbes(const RunDriver& run, const Plan& plan) {
  std::vector<Words> requests;
  for (std::size_t id = 0; id < plan.probes.size() + plan.declarations.size(); ++id)
    requests.push_back(startRequest(Operation::Describe, id, {}));
  const auto [answers, process] = exchange(run, requests, patience);
  if (answers.size() < requests.size()) {
    throw std::runtime_error(fmt::format("the driver does not run: {}\n{}", describeEnding(process),
                                         swift::trimmed(process.err)));
  }
  Catalogue catalogue;
  for (std::size_t id = 0; id < answers.size(); ++id) {
    WordReader reader(answers[id]);
    if (static_cast<Outcome>(reader.count()) != Outcome::Answered) continue;
    Signature& signature = catalogue.signatures[id] = {id};
    if (id >= plan.probes.size()) continue;
    signature.wrt = plan.probes[id].wrt;
    std::vector<Shape*> seen;
    const auto next = [&] { return readShape(reader, seen, catalogue.shapes); };
    for (std::size_t left = reader.count(); left > 0; --left) signature.inputs.push_back(next());
    while (signature.wrtTangents.size() < signature.wrt.size())
      signature.wrtTangents.push_back(next());
    while (!reader.atEnd()) {
      signature.results.push_back(next());
      signature.resultTangents.push_back(next());
    }
  }
  return catalogue;
}

std::vector<Words> Session::ask(const std::vector<Words>& requests, swift::Seconds limit) {
  std::vector<Words> all;
  while (all.size() < requests.size()) {
    std::size_t end = all.size();
    for (std::size_t words = 0; end < requests.size() && words < mostWordsInRun; ++end)
      words += requests[end].size();
    const std::span<const Words> part = std::span(requests).subspan(all.size(), end - all.size());
    const auto [answers, process] = exchange(run_, part, limit);
    lastCost_ = process.cpu / std::max<std::size_t>(answers.size(), 1);
    for (const std::string_view line : swift::split(process.err, '\n')) {
      for (const std::string_view kind :
           {"Fatal error", "Precondition failed", "Assertion failed"}) {
        if (swift::mentions(line, kind)) lastTrap_ = line.substr(line.find(kind));
      }
    }
    all.insert(all.end(), answers.begin(), answers.end());
    if (answers.size() < part.size()) break;
  }
  all.resize(requests.size(), {static_cast<double>(Outcome::NotRun)});
  return all;
}

std::vector<Evaluation> Session::evaluate(const std::vector<EvaluationRequest>& requests,
                                          const HeldCuts& held) {
  std::vector<Words> encoded;
  for (const EvaluationRequest& request : requests) {
    Words& words = encoded.emplace_back(startRequest(Operation::Evaluate, signature_.probe, held));
    encode(*request.inputs, words);
    words.push_back(request.moved ? static_cast<double>(*request.moved) : -1);
    if (request.moved) encode(request.tangent, words);
  }
  std::vector<Evaluation> evaluations;
  for (const Words& answer : ask(encoded, timeLimit_)) {
    WordReader reader(answer);
    Evaluation& each = evaluations.emplace_back(Evaluation{static_cast<Outcome>(reader.count())});
    if (each.outcome != Outcome::Answered) continue;
    each.results = reader.values(signature_.results);
    while (!reader.atEnd()) each.cuts.push_back(reader.count());
  }
  return evaluations;
}

std::vector<Derivative> Session::derive(const std::vector<DerivativeRequest>& requests, Route route,
                                        const HeldCuts& held) {
  std::vector<Words> encoded;
  for (const DerivativeRequest& request : requests) {
    Words& words = encoded.emplace_back(startRequest(Operation::Derive, signature_.probe, held));
    encode(*request.inputs, words);
    put(words, static_cast<int>(route));
    put(words, request.seeds.size());
    for (const Values& seed : request.seeds) encode(seed, words);
    const Tracing tracing = request.tracing.value_or(Tracing());
    put(words, request.tracing.has_value());
    put(words, tracing.ignoredCalls);
    put(words, tracing.replacements.size());
    for (const Words& replacement : tracing.replacements) putCounted(words, replacement);
  }
  const Shapes& tangents =
      route == Route::Differential ? signature_.resultTangents : signature_.wrtTangents;
  std::vector<Derivative> derivatives;
  for (const Words& answer : ask(encoded, timeLimit_ * derivativeFactor)) {
    WordReader reader(answer);
    Derivative& each = derivatives.emplace_back(Derivative{static_cast<Outcome>(reader.count())});
    while (!reader.atEnd()) {
      const auto record = static_cast<Record>(reader.count());
      if (record == Record::Results) each.results = reader.values(signature_.results);
      if (record == Record::Tangents) each.tangents.push_back(reader.values(tangents));
      if (record == Record::Pullback)
        each.pullbacks.push_back(
            {reader.count(), copyOf(reader.counted()), copyOf(reader.counted())});
      if (record != Record::Call) continue;
      RuleCall& call = each.calls.emplace_back(RuleCall{reader.count(), {}, {}});
      for (std::size_t left = reader.count(); left > 0; --left) call.types.push_back(reader.text());
      call.inputs = copyOf(reader.counted());
    }
  }
  return derivatives;
}

void Session::move(std::vector<Values>& inputs, const std::vector<Values>& tangents) {
  std::vector<Words> encoded;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    encode(inputs[i], encoded.emplace_back(startRequest(Operation::Move, signature_.probe, {})));
    encode(tangents[i], encoded.back());
  }
  const std::vector<Words> answers = ask(encoded, timeLimit_);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    WordReader reader(answers[i]);
    if (static_cast<Outcome>(reader.count()) == Outcome::Answered)
      inputs[i] = reader.values(signature_.inputs);
  }
}

Values Session::doubled(const Values& tangents) {
  Words request = startRequest(Operation::Double, signature_.probe, {});
  encode(tangents, request);
  const Words answer = ask({request}, timeLimit_).front();
  WordReader reader(answer);
  if (static_cast<Outcome>(reader.count()) != Outcome::Answered) return {};
  return reader.values(signature_.wrtTangents);
}

}  // namespace wrtcheck::gradcheck
