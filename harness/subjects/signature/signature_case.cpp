#include "harness/subjects/signature/signature_case.h"

#include <algorithm>

#include "generators/signature/rewrites/rewrites.h"
#include "generators/signature/shrink.h"
#include "harness/engine/replay.h"
#include "model/spec/catalogue.h"
#include "model/syntax/printer.h"
#include "oracles/reference/checker.h"

namespace wrtcheck::harness {

Reference shippedReference() {
  return [](const ast::Subject& subject) { return reference::check(subject); };
}

ast::Verdict Judges::byModel(const ast::Subject& subject, const spec::Quirks& quirks) {
  std::unique_ptr<spec::Model> model;
  std::unique_lock lock(mutex_);
  if (!idle_.empty()) {
    model = std::move(idle_.back());
    idle_.pop_back();
  }
  lock.unlock();
  if (!model) model = std::make_unique<spec::Model>();
  ast::Verdict verdict = model->judge(subject, {.quirks = quirks});
  lock.lock();
  idle_.push_back(std::move(model));
  return verdict;
}

const SignatureCase::Verdicts& SignatureCase::verdicts() const {
  if (verdicts_) return *verdicts_;
  Verdicts& made = verdicts_.emplace(input_.tree());
  made.intended = judges_.byModel(made.subject);
  made.reference = judges_.byReference(made.subject);
  return made;
}

ast::Verdict SignatureCase::verdictWith(const spec::Quirks& quirks) const {
  return quirks.empty() ? verdicts().intended : judges_.byModel(verdicts().subject, quirks);
}

std::string SignatureCase::text() const { return syntax::print(input_.tree()); }

CasePtr SignatureCase::withTree(ast::Case tree) const {
  return std::make_shared<SignatureCase>(Input(std::move(tree)), author_, judges_);
}

std::vector<generators::Shrink<CasePtr>> SignatureCase::shrinks(
    const std::set<generators::EditKey>& leftOut) const {
  std::map<std::pair<std::size_t, std::string>, generators::Shrink<CasePtr>> bySize;
  for (auto& [name, key, tree] : generators::shrinksOf(input_.tree(), leftOut)) {
    const std::string text = syntax::print(tree);
    bySize.insert({{text.size(), text}, {name, key, withTree(std::move(tree))}});
  }
  std::vector<generators::Shrink<CasePtr>> all;
  all.reserve(bySize.size());
  for (auto& entry : bySize) all.push_back(std::move(entry.second));
  return all;
}

std::vector<generators::Place> SignatureCase::places() const {
  return generators::placesOf(input_.tree());
}

std::vector<Case::RewriteName> SignatureCase::rewrites() const {
  return namesOf(generators::signatureRewrites());
}

CasePtr SignatureCase::rewritten(std::string_view rewrite, std::size_t place) const {
  auto tree = applyRewrite(generators::signatureRewrites(), rewrite, input_.tree(), place);
  return tree ? withTree(std::move(*tree)) : nullptr;
}

CasePtr SignatureCase::varied(Variation variation) const {
  if (variation != Variation::CanonicalNames) return nullptr;
  return withTree(generators::withCanonicalNames(input_.tree()));
}

bool SignatureCase::reaches(checks::Check check) const {
  return check == checks::Check::Legality ||
         ast::legality(verdicts().intended) != ast::Legality::Illegal;
}

// A crash belongs with a quirk if reduction cannot take the quirk out of the case.
std::vector<std::string> SignatureCase::fingerprints(const checks::Symptom& symptom) const {
  if (isExplainedByQuirks(symptom)) return {symptom.signature};
  std::vector<std::string> all;
  for (const spec::Quirk quirk : symptom.quirks)
    all.push_back(fingerprintOf(quirk) + ", " + symptom.signature);
  if (all.empty() || !symptom.vague) all.push_back(symptom.signature);
  return all;
}

void SignatureCase::addCoverage(checks::Check check, const checks::Result& result,
                                Tally& tally) const {
  if (check != checks::Check::Legality || !std::holds_alternative<checks::Agreed>(result)) return;
  const auto& sites = verdicts().subject.sites;
  for (std::size_t i = 0; i < sites.size(); ++i) {
    const ast::Outcome& outcome = verdicts().intended.outcomes[i];
    for (const ast::Rule rule : spec::rulesPassed(sites[i], outcome)) ++tally.rules[rule].passed;
    if (const auto* illegal = std::get_if<ast::Illegal>(&outcome)) {
      for (const ast::Violation& each : illegal->violations) ++tally.rules[each.rule].broken;
    }
  }
}

SignaturePtr generatedCase(ast::Case tree, Judges& judges) {
  return std::make_shared<SignatureCase>(Input(std::move(tree)), checks::Author::Generator, judges);
}

SignaturePtr writtenCase(std::vector<syntax::Source> sources, checks::Author author, Judges& judges,
                         const syntax::ParseOptions& options) {
  ast::Case tree = syntax::parse(sources, options);
  // A file's own name may look like a flag, lead out of the compiler's folder, or have what the
  // compiler's messages cannot be read with. Programs that checks derive are named after the tree.
  if (sources.size() == 1) {
    sources.front().name = tree.modules.at(0).files.at(0).name = ast::defaultFileName;
  }
  return std::make_shared<SignatureCase>(Input(std::move(tree), std::move(sources)), author,
                                         judges);
}

SignaturePtr storedCase(const Variant& variant, Judges& judges) {
  std::vector<syntax::Source> origin = variant.derivedFrom;
  for (syntax::Source& source : origin) {
    if (source.name.starts_with(originPrefix)) source.name.erase(0, originPrefix.size());
  }
  return writtenCase(origin.empty() ? variant.sources : origin, checks::Author::Generator, judges);
}

}  // namespace wrtcheck::harness
