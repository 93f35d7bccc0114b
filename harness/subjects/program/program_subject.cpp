#include "harness/subjects/program/program_subject.h"

#include <algorithm>

#include "harness/subjects/program/control.h"
#include "harness/subjects/program/unit.h"
#include "model/program/stored.h"
#include "model/program/validity.h"

namespace wrtcheck::harness {
namespace {

using checks::Check;

// Whether a symptom can show only after a program has been compiled.
bool takesLinking(const checks::Symptom& symptom) {
  return std::holds_alternative<checks::DoesNotLink>(symptom.detail) ||
         (symptom.kind != checks::Kind::Crash && symptom.kind != checks::Kind::WrongReject);
}

std::size_t compartmentOf(const program::Settings& settings) {
  return std::hash<std::string>{}(toJson(program::Program{.settings = settings}));
}

}  // namespace

ProgramSubject::ProgramSubject(std::shared_ptr<swift::Compiler> compiler,
                               std::shared_ptr<Explorer> explorer, std::string label,
                               Judges& judges)
    : compiler_(std::move(compiler)),
      explorer_(std::move(explorer)),
      label_(std::move(label)),
      judges_(judges),
      limitations_(program::Features::limitations(compiler_->toolchain().version)),
      runner_(*compiler_, *explorer_) {}

Member ProgramSubject::memberOf(const ProgramCase& program, std::vector<Trait> hazards) const {
  Member member{compartmentOf(program.tree().settings), {}, std::move(hazards)};
  for (const program::Feature feature : program.census().list())
    (limitations_.has(feature) ? member.hazards : member.traits).push_back(Trait(feature));
  return member;
}

checks::RightAnswer ProgramSubject::withLimitations(checks::RightAnswer answer,
                                                    const program::Features& features) const {
  for (const program::Feature each : (features & limitations_).list())
    answer.limitations.push_back({std::string(name(each)), refusalsOf(each)});
  return answer;
}

std::vector<std::vector<Outcome>> ProgramSubject::examine(const std::vector<Entry>& entries,
                                                          const std::vector<Check>& /*checks*/,
                                                          const Bounds& bounds) {
  compiler_->requireToolsFor(Check::Gradient);
  std::vector outcomes(entries.size(), std::vector<Outcome>{{checks::Skipped{}}});
  Runner::Work work{{}, {}, bounds.deadline, !bounds.sought || takesLinking(*bounds.sought)};
  Group positions;
  std::vector<checks::RightAnswer> answers;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const auto program = std::dynamic_pointer_cast<const ProgramCase>(entries[i].testCase);
    if (const auto* discarded = std::get_if<checks::Inconclusive>(&program->answer())) {
      outcomes[i][0].result = *discarded;
    } else if (!bounds.sought || !work.run || program->tree().probe) {
      positions.push_back(i);
      answers.push_back(
          withLimitations(std::get<checks::RightAnswer>(program->answer()), program->census()));
      work.programs.push_back(program);
      work.members.push_back(memberOf(*program, entries[i].hazards));
    }
  }
  if (bounds.sought) {
    work.isEnough = [&](std::size_t position, const checks::Observation& seen) {
      const checks::Result result = judgeGradient(answers[position], seen);
      const auto* symptom = std::get_if<checks::Symptom>(&result);
      return symptom != nullptr && isSameFailure(*bounds.sought, *symptom);
    };
  }
  const std::vector<Observed> observed = runner_.observe(work);
  for (std::size_t i = 0; i < observed.size(); ++i) {
    const auto& [seen, batch] = observed[i];
    Outcome& outcome = outcomes[positions[i]][0];
    outcome.result =
        seen ? judgeGradient(answers[i], *seen) : checks::Inconclusive{checks::Reason::OutOfTime};
    if (seen && seen->ending == checks::Observation::Ending::Unknown)
      outcome.result = examineAlone(work.programs[i], Check::Gradient).result;
    if (!std::holds_alternative<checks::Symptom>(outcome.result)) continue;
    Group cases;
    for (const std::size_t each : *batch) cases.push_back(positions[each]);
    outcome.batch = std::make_shared<const Group>(std::move(cases));
  }
  return outcomes;
}

SoloRun ProgramSubject::follow(Variant variant, const checks::RightAnswer& expected) {
  compiler_->requireToolsFor(Check::Gradient);
  checks::Observation seen =
      compiler_->observe(swift::Stage::Program, swift::recipeOf(variant.sources, variant.commands));
  if (!variant.expectedOutput) seen.printed.clear();
  variant.output = seen.output;
  variant.compiler = compiler_->toolchain().banner;
  variant.commands.resize(seen.outputEnds.size());
  for (swift::Command& command : variant.commands)
    command = withFlags(compiler_->toolchain(), command);
  return soloRun(judgeGradient(expected, seen), std::move(variant), label_);
}

SoloRun ProgramSubject::examineAlone(const CasePtr& testCase, Check /*check*/) {
  if (const auto* joined = dynamic_cast<const JoinedPrograms*>(testCase.get())) {
    const Variant variant = standalone(*joined);
    return follow(variant, {variant.expectedOutput.value_or("")});
  }
  const auto& program = dynamic_cast<const ProgramCase&>(*testCase);
  if (const auto* discarded = std::get_if<checks::Inconclusive>(&program.answer()))
    return {*discarded};
  Variant variant = standalone(program);
  variant.features = program.features();
  variant.tree = toJson(program.tree());
  return follow(std::move(variant),
                withLimitations(std::get<checks::RightAnswer>(program.answer()), program.census()));
}

CasePtr ProgramSubject::caseOf(const Variant& variant) {
  if (!variant.tree) return nullptr;
  try {
    return std::make_shared<ProgramCase>(program::programFromJson(*variant.tree));
  } catch (const program::Invalid&) {
    return nullptr;  // Another release may have stored it. Its source still replays.
  }
}

SoloRun ProgramSubject::replay(const Variant& variant) {
  const checks::RightAnswer answer{
      .output = variant.expectedOutput.value_or(""),
      .startsWithValue = variant.kind == checks::Kind::WrongAnswer,
      .endsWithDifferential = variant.fingerprint.starts_with(checks::wrongDifferential)};
  // To refuse a limitation in place of crashing on it is a fix.
  return follow(variant, variant.kind == checks::Kind::WrongReject
                             ? answer
                             : withLimitations(answer, program::featuresNamed(variant.features)));
}

CasePtr ProgramSubject::join(const Cases& cases) {
  Programs members;
  for (const CasePtr& each : cases)
    members.push_back(std::dynamic_pointer_cast<const ProgramCase>(each));
  return std::make_shared<JoinedPrograms>(std::move(members));
}

bool ProgramSubject::isSpent(const Entry& entry) const {
  return runner_.isSpent(
      memberOf(dynamic_cast<const ProgramCase&>(*entry.testCase), entry.hazards));
}

void ProgramSubject::control(Reproducer& reproducer) {
  // Each of several joined programs has been right alone.
  if (const auto* program = dynamic_cast<const ProgramCase*>(reproducer.failure.testCase.get()))
    runControl(*program, reproducer, *compiler_, judges_);
}

}  // namespace wrtcheck::harness
