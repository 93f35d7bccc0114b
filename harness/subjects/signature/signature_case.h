#pragma once

#include <functional>
#include <mutex>

#include "harness/engine/subject.h"
#include "harness/subjects/signature/input.h"
#include "model/signature/verdict.h"
#include "model/spec/model.h"

namespace wrtcheck::harness {

// The C++ implementation that the model is compared with. Several threads call it at once.
using Reference = std::function<ast::Verdict(const ast::Subject&)>;
[[nodiscard]] Reference shippedReference();

// The model and the reference. Thread-safe: each call borrows a model that no other is using.
class Judges {
 public:
  explicit Judges(Reference reference = shippedReference()) : reference_(std::move(reference)) {}

  [[nodiscard]] ast::Verdict byModel(const ast::Subject& subject, const spec::Quirks& quirks = {});
  [[nodiscard]] ast::Verdict byReference(const ast::Subject& subject) const {
    return reference_(subject);
  }

 private:
  Reference reference_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<spec::Model>> idle_;
};

// Declarations whose bodies do not matter. The judges must outlive it.
class SignatureCase : public Case {
 public:
  // By the intended rules.
  struct Verdicts {
    explicit Verdicts(const ast::Case& tree) : subject(tree) {}
    ast::Subject subject;
    ast::Verdict intended{};
    ast::Verdict reference{};
  };

  SignatureCase(Input input, checks::Author author, Judges& judges)
      : input_(std::move(input)), author_(author), judges_(judges) {}
  SignatureCase(const SignatureCase&) = delete;  // The verdicts point into the input.

  [[nodiscard]] const Input& input() const { return input_; }
  [[nodiscard]] checks::Author author() const { return author_; }
  [[nodiscard]] const Verdicts& verdicts() const;
  [[nodiscard]] ast::Verdict verdictWith(const spec::Quirks& quirks) const;

  [[nodiscard]] std::string text() const override;
  [[nodiscard]] std::vector<generators::Shrink<CasePtr>> shrinks(
      const std::set<generators::EditKey>& leftOut) const override;
  [[nodiscard]] std::vector<generators::Place> places() const override;
  [[nodiscard]] std::vector<RewriteName> rewrites() const override;
  [[nodiscard]] CasePtr rewritten(std::string_view rewrite, std::size_t place) const override;
  [[nodiscard]] CasePtr varied(Variation variation) const override;
  [[nodiscard]] bool reaches(checks::Check check) const override;
  [[nodiscard]] std::vector<std::string> fingerprints(
      const checks::Symptom& symptom) const override;
  void addCoverage(checks::Check check, const checks::Result& result, Tally& tally) const override;

 private:
  [[nodiscard]] CasePtr withTree(ast::Case tree) const;

  Input input_;
  checks::Author author_;
  Judges& judges_;
  mutable std::optional<Verdicts> verdicts_;  // Made on first use.
};

using SignaturePtr = std::shared_ptr<const SignatureCase>;

[[nodiscard]] SignaturePtr generatedCase(ast::Case tree, Judges& judges);
// For files that are compiled exactly as they are. Throws syntax::ParseError.
[[nodiscard]] SignaturePtr writtenCase(std::vector<syntax::Source> sources, checks::Author author,
                                       Judges& judges, const syntax::ParseOptions& options = {});
[[nodiscard]] SignaturePtr storedCase(const Variant& variant, Judges& judges);

[[nodiscard]] inline const SignatureCase& signatureOf(const CasePtr& testCase) {
  return dynamic_cast<const SignatureCase&>(*testCase);
}

}  // namespace wrtcheck::harness
