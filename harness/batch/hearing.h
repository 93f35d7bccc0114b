#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "harness/batch/compiler.h"
#include "oracles/checks/check.h"

namespace wrtcheck::harness {

// All that one compiler has said about one program and its variants. The program must outlive it.
class Dossier : public checks::Evidence {
 public:
  explicit Dossier(const Program& program) : program_(&program) {}

  [[nodiscard]] const checks::Observation* of(swift::Stage stage) override;
  [[nodiscard]] const checks::Observation* of(const ast::Case& variant,
                                              swift::Stage stage) override;
  [[nodiscard]] const checks::Observation* ofFixed(const ast::Case& program,
                                                   swift::Stage stage) override;
  [[nodiscard]] const std::vector<swift::Demangling>* demangled(
      const std::vector<std::string>& symbols) override;

  struct Question {
    const Program* program;
    swift::Stage stage;
    bool fixed;
    std::optional<checks::Observation> answer{};
  };
  [[nodiscard]] std::vector<Question*> openQuestions();

  struct Query {
    std::vector<std::string> symbols;
    std::optional<std::vector<swift::Demangling>> answer{};
  };
  [[nodiscard]] std::vector<Query*> openQueries();

 private:
  [[nodiscard]] const checks::Observation* ask(const Program& program, swift::Stage stage,
                                               bool fixed = false);
  [[nodiscard]] const Program& programOf(const ast::Case& variant);

  const Program* program_;
  std::deque<Program> variants_;
  std::deque<Question> questions_;
  std::deque<Query> queries_;
};

// Calls `judge` on the position of each dossier, and again after answering what it has asked, until
// it asks nothing more. Questions of one round are answered in batches.
void hearTogether(Compiler& compiler, std::deque<Dossier>& dossiers,
                  const std::function<void(std::size_t)>& judge, const Bounds& bounds = {});

// The same for one dossier, with a fresh process for each question.
void hearAlone(Compiler& compiler, Dossier& dossier, const std::function<void()>& judge);

}  // namespace wrtcheck::harness
