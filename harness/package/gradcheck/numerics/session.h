#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>

#include "harness/package/gradcheck/driver/probe.h"
#include "harness/package/gradcheck/numerics/value.h"
#include "oracles/swift/process.h"

// Asks a driver to call its probes. driver/runtime.swift is the other end.
namespace wrtcheck::gradcheck {

// Runs the driver once, with that on its standard input.
using RunDriver = std::function<swift::ProcessResult(std::string_view input)>;

using Shapes = std::vector<const Shape*>;

struct Signature {
  std::size_t probe = 0;
  std::vector<std::size_t> wrt{};
  Shapes inputs{};
  Shapes wrtTangents{};
  Shapes results{};
  Shapes resultTangents{};
};

// The probes that a driver has, and their types.
struct Catalogue {
  std::deque<Shape> shapes;
  std::map<std::size_t, Signature> signatures;
};

// Throws std::runtime_error if the driver does not run.
[[nodiscard]] Catalogue describeProbes(const RunDriver& run, const Plan& plan);

enum class Outcome : std::uint8_t { Answered, Absent, TimedOut, Trapped, TrappedInRule, NotRun };

// The cuts that keep, at a shifted input, the value that they have at the unshifted one.
using HeldCuts = std::vector<std::size_t>;

struct EvaluationRequest {
  const Values* inputs;
  // One of the wrt inputs, or else of the results, is moved by `tangent`.
  std::optional<std::size_t> moved{};
  Value tangent{};
};

struct Evaluation {
  Outcome outcome = Outcome::NotRun;
  Values results{};
  std::vector<std::size_t> cuts{};  // That it has passed.
};

// Asks for the calls of hand-written rules.
struct Tracing {
  std::size_t ignoredCalls = 0;
  std::vector<Words> replacements{};  // For what their pullbacks return, in the order of the calls.
};

struct DerivativeRequest {
  const Values* inputs;
  std::vector<Values> seeds;  // One linear map is applied to them all.
  std::optional<Tracing> tracing{};
};

struct RuleCall {
  std::size_t rule;
  std::vector<std::string> types;
  Words inputs;
};

struct PullbackCall {
  std::size_t call;
  Words seeds;
  Words results;  // What it returns, then its `inout` seeds.
};

struct Derivative {
  Outcome outcome = Outcome::NotRun;
  Values results{};
  std::vector<Values> tangents{};  // For each seed.
  std::vector<RuleCall> calls{};
  std::vector<PullbackCall> pullbacks{};
};

// The calls of one probe. A trap or an endless loop costs only the request that has it.
class Session {
 public:
  Session(const RunDriver& run, const Signature& signature) : run_(run), signature_(signature) {}

  [[nodiscard]] const Signature& signature() const { return signature_; }
  // In CPU time, for one call.
  void setTimeLimit(swift::Seconds limit) { timeLimit_ = limit; }
  [[nodiscard]] swift::Seconds timeLimit() const { return timeLimit_; }
  // What Swift said at the last trap.
  [[nodiscard]] const std::string& lastTrap() const { return lastTrap_; }
  // The mean CPU time of a request in the last run.
  [[nodiscard]] swift::Seconds lastCost() const { return lastCost_; }

  [[nodiscard]] std::vector<Evaluation> evaluate(const std::vector<EvaluationRequest>& requests,
                                                 const HeldCuts& held = {});
  [[nodiscard]] std::vector<Derivative> derive(const std::vector<DerivativeRequest>& requests,
                                               Route route, const HeldCuts& held = {});
  // After `move(by:)` with these tangents; unchanged if that traps.
  void move(std::vector<Values>& inputs, const std::vector<Values>& tangents);
  // `t + .zero + t` for a tangent of each wrt input; empty if that traps.
  [[nodiscard]] Values doubled(const Values& tangents);

 private:
  [[nodiscard]] std::vector<Words> ask(const std::vector<Words>& requests, swift::Seconds limit);

  const RunDriver& run_;
  const Signature& signature_;
  swift::Seconds timeLimit_{1};
  swift::Seconds lastCost_{};
  std::string lastTrap_;
};

}  // namespace wrtcheck::gradcheck
