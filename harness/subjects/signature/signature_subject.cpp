#include "harness/subjects/signature/signature_subject.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/subjects/signature/questions.h"
#include "harness/subjects/signature/quirks.h"
#include "harness/subjects/signature/shared_module.h"

namespace wrtcheck::harness {
namespace {

using checks::Check;

// Adds the compiler run that shows the symptom.
void recordRun(Variant& variant, const checks::Symptom& symptom, swift::Stage stage,
               Questions& questions) {
  const std::optional<ast::Case>& derived = symptom.variant;
  swift::Recipe recipe =
      swift::recipeFor(stage, derived ? Input(*derived).sources() : variant.sources);
  if (derived) {
    variant.derivedFrom = std::move(variant.sources);
    for (syntax::Source& source : variant.derivedFrom) source.name.insert(0, originPrefix);
  }
  if (const auto* observation = derived ? questions.of(*derived, stage) : questions.of(stage)) {
    const std::vector<std::size_t>& ends = observation->outputEnds;
    recipe.actions.resize(std::min(ends.size(), symptom.actions));
    variant.output = observation->output.substr(0, ends.at(recipe.actions.size() - 1));
  }
  for (swift::Action& action : recipe.actions) {
    variant.commands.push_back(std::move(action.command));
  }
  variant.sources = std::move(recipe.sources);
  std::erase_if(variant.sources, [&](const syntax::Source& source) {
    return std::ranges::none_of(variant.commands, [&](const swift::Command& command) {
      return std::ranges::count(command, source.name) > 0;
    });
  });
}

void recordDemangling(Variant& variant, const std::string& symbol, swift::Compiler& compiler) {
  const std::vector<swift::Command> commands = swift::demanglerCommands(symbol);
  variant.commands.insert(variant.commands.end(), commands.begin(), commands.end());
  const swift::Demangling answer = compiler.demangle({symbol}).front();
  variant.output = fmt::format("{}\n{}\n{}", answer.compact, answer.remangled, answer.output);
}

}  // namespace

SignatureSubject::SignatureSubject(std::shared_ptr<swift::Compiler> compiler, std::string label,
                                   Judges& judges)
    : compiler_(std::move(compiler)),
      label_(std::move(label)),
      judges_(judges),
      observer_(*compiler_) {
  const std::optional<spec::Quirks> listed = spec::quirksOf(compiler_->toolchain().version);
  quirks_ = listed ? *listed : probeQuirks();
}

spec::Quirks SignatureSubject::probeQuirks() {
  spec::Quirks found;
  for (const spec::QuirkInfo& quirk : spec::allQuirks()) {
    const SignaturePtr reproducer = writtenCase(
        {{std::string(quirk.name), std::string(quirk.reproducer)}}, checks::Author::User, judges_);
    Questions questions({&reproducer->input()});
    answerAlone(observer_, questions, [&] {
      for (const Check check :
           {Check::Legality, Check::Indices, Check::DerivativeTypes, Check::Compile}) {
        const checks::Result result = judgeWithQuirks(check, *reproducer, {quirk.quirk}, questions);
        const auto* symptom = std::get_if<checks::Symptom>(&result);
        if (symptom != nullptr && symptom->quirks.contains(quirk.quirk)) found.insert(quirk.quirk);
      }
    });
  }
  return found;
}

std::vector<std::vector<Outcome>> SignatureSubject::examine(const std::vector<Entry>& entries,
                                                            const std::vector<Check>& checks,
                                                            const Bounds& bounds) {
  for (const Check check : checks) {
    if (subjectOf(check) == SubjectKind::Signature) compiler_->requireToolsFor(check);
  }
  std::deque<Questions> questions;
  for (const Entry& entry : entries)
    questions.emplace_back(Observer::Request{&signatureOf(entry.testCase).input(), entry.hazards});
  std::vector outcomes(entries.size(), std::vector<Outcome>(checks.size(), {checks::Pending{}}));
  const auto judge = [&](std::size_t position) {
    const Entry& entry = entries[position];
    Questions& own = questions[position];
    for (std::size_t i = 0; i < checks.size(); ++i) {
      auto& [result, batch, onBaseline] = outcomes[position][i];
      if (!std::holds_alternative<checks::Pending>(result)) continue;
      if (std::ranges::count(entry.leftOut, checks[i]) > 0) {
        result = checks::Skipped{};
      } else if (own.hasLeftOut()) {
        result = checks::Inconclusive{checks::Reason::OutOfTime};
      } else {
        result = judgeWithQuirks(checks[i], signatureOf(entry.testCase), quirks_, own);
      }
      if (const auto* symptom = std::get_if<checks::Symptom>(&result))
        batch = own.batchOf(symptom->stage);
    }
  };
  answerInBatches(observer_, questions, judge, bounds);
  return outcomes;
}

SoloRun SignatureSubject::examineAlone(const CasePtr& testCase, Check check) {
  compiler_->requireToolsFor(check);
  const SignatureCase& signature = signatureOf(testCase);
  Questions questions({&signature.input()});
  checks::Result result;
  answerAlone(observer_, questions,
              [&] { result = judgeWithQuirks(check, signature, quirks_, questions); });
  Variant variant{.check = check, .sources = signature.input().sources()};
  if (const auto* symptom = std::get_if<checks::Symptom>(&result)) {
    if (symptom->stage) recordRun(variant, *symptom, *symptom->stage, questions);
    if (symptom->symbol) recordDemangling(variant, *symptom->symbol, *compiler_);
  } else {
    const auto stage = check == Check::Legality ? swift::Stage::Typecheck : swift::Stage::Sil;
    variant.commands = {swift::recipeFor(stage, variant.sources).actions.at(0).command};
  }
  for (swift::Command& command : variant.commands)
    command = withFlags(compiler_->toolchain(), command);
  variant.compiler = compiler_->toolchain().banner;
  return soloRun(std::move(result), std::move(variant), label_);
}

CasePtr SignatureSubject::caseOf(const Variant& variant) { return storedCase(variant, judges_); }

CasePtr SignatureSubject::join(const Cases& cases) {
  std::vector<const Fragment*> fragments;
  for (const CasePtr& each : cases) {
    const Fragment* fragment = signatureOf(each).input().fragment();
    if (fragment != nullptr &&
        (fragments.empty() || fragment->compartment == fragments[0]->compartment))
      fragments.push_back(fragment);
  }
  if (fragments.size() < 2) return nullptr;
  try {
    return writtenCase(SharedModule(fragments).sources(), checks::Author::Generator, judges_);
  } catch (const syntax::ParseError&) {
    return nullptr;  // Cases that are meant to be malformed.
  }
}

bool SignatureSubject::isSpent(const Entry& entry) const {
  const Observer::Request request{&signatureOf(entry.testCase).input(), entry.hazards};
  // The other stages mostly see programs that a check has made, not the cases themselves.
  return observer_.isSpent(swift::Stage::Typecheck, request) ||
         (std::ranges::count(entry.leftOut, Check::Compile) == 0 &&
          observer_.isSpent(swift::Stage::Sil, request));
}

}  // namespace wrtcheck::harness
