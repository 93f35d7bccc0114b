#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "harness/batch/program.h"
#include "model/signature/verdict.h"
#include "model/spec/model.h"
#include "oracles/checks/result.h"

namespace wrtcheck::harness {

// A program with the verdicts of the model and the reference, by the intended rules.
struct Specimen {
  Specimen(Program written, checks::Author by)
      : program(std::move(written)), author(by), subject(program.tree()) {}
  Specimen(const Specimen&) = delete;  // The subject points into the program.

  Program program;
  checks::Author author;
  ast::Subject subject;
  ast::Verdict intended{};
  ast::Verdict reference{};
};
using Specimens = std::vector<std::shared_ptr<const Specimen>>;

// The C++ implementation that the model is compared with. Several threads call it at once.
using Reference = std::function<ast::Verdict(const ast::Subject&)>;
[[nodiscard]] Reference shippedReference();

// The model and the reference, for one thread.
class Judges {
 public:
  explicit Judges(Reference reference = shippedReference()) : reference_(std::move(reference)) {}

  [[nodiscard]] std::shared_ptr<const Specimen> prepare(
      Program program, checks::Author author = checks::Author::Generator);
  // For files that are compiled exactly as they are. Throws syntax::ParseError.
  [[nodiscard]] std::shared_ptr<const Specimen> prepare(std::vector<syntax::Source> sources,
                                                        checks::Author author);
  [[nodiscard]] ast::Verdict verdictWith(const spec::Quirks& quirks, const Specimen& specimen);

 private:
  spec::Model model_;
  Reference reference_;
};

}  // namespace wrtcheck::harness
