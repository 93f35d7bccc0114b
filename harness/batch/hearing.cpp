#include "harness/batch/hearing.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace wrtcheck::harness {
namespace {

void answerQueries(Compiler& compiler, const std::vector<Dossier::Query*>& queries) {
  std::vector<std::string> symbols;
  for (const Dossier::Query* query : queries) {
    symbols.insert(symbols.end(), query->symbols.begin(), query->symbols.end());
  }
  std::vector<swift::Demangling> answers = compiler.demangle(symbols);
  auto next = std::make_move_iterator(answers.begin());
  for (Dossier::Query* query : queries) {
    const auto first = std::exchange(next, next + std::ssize(query->symbols));
    query->answer.emplace(first, next);
  }
}

void answerTogether(Compiler& compiler, const std::vector<Dossier::Question*>& all,
                    const Bounds& bounds) {
  std::map<std::pair<swift::Stage, bool>, std::vector<Dossier::Question*>> alike;
  for (Dossier::Question* question : all) {
    alike[{question->stage, question->fixed}].push_back(question);
  }
  for (const auto& [kind, questions] : alike) {
    const auto [stage, fixed] = kind;
    std::vector<const Program*> programs;
    programs.reserve(questions.size());
    for (const Dossier::Question* question : questions) programs.push_back(question->program);
    std::vector<checks::Observation> answers =
        fixed ? compiler.observeOnce(stage, programs) : compiler.observe(stage, programs, bounds);
    for (std::size_t i = 0; i < answers.size(); ++i) questions[i]->answer = std::move(answers[i]);
  }
}

}  // namespace

const checks::Observation* Dossier::of(swift::Stage stage) { return ask(*program_, stage); }

const checks::Observation* Dossier::of(const ast::Case& variant, swift::Stage stage) {
  return ask(programOf(variant), stage);
}

const checks::Observation* Dossier::ofFixed(const ast::Case& program, swift::Stage stage) {
  return ask(programOf(program), stage, true);
}

const Program& Dossier::programOf(const ast::Case& variant) {
  const auto found = std::find_if(variants_.begin(), variants_.end(),
                                  [&](const Program& each) { return each.tree() == variant; });
  return found != variants_.end() ? *found : variants_.emplace_back(variant);
}

const checks::Observation* Dossier::ask(const Program& program, swift::Stage stage, bool fixed) {
  for (const Question& question : questions_) {
    if (question.program == &program && question.stage == stage) {
      return question.answer ? &*question.answer : nullptr;
    }
  }
  questions_.push_back({&program, stage, fixed});
  return nullptr;
}

std::vector<Dossier::Question*> Dossier::openQuestions() {
  std::vector<Question*> open;
  for (Question& question : questions_) {
    if (!question.answer) open.push_back(&question);
  }
  return open;
}

const std::vector<swift::Demangling>* Dossier::demangled(const std::vector<std::string>& symbols) {
  for (const Query& query : queries_) {
    if (query.symbols == symbols) return query.answer ? &*query.answer : nullptr;
  }
  queries_.push_back({symbols});
  return nullptr;
}

std::vector<Dossier::Query*> Dossier::openQueries() {
  std::vector<Query*> open;
  for (Query& query : queries_) {
    if (!query.answer) open.push_back(&query);
  }
  return open;
}

void hearTogether(Compiler& compiler, std::deque<Dossier>& dossiers,
                  const std::function<void(std::size_t)>& judge, const Bounds& bounds) {
  std::vector<std::size_t> waiting(dossiers.size());
  std::iota(waiting.begin(), waiting.end(), 0);
  while (!waiting.empty()) {
    std::vector<Dossier::Question*> questions;
    std::vector<Dossier::Query*> queries;
    std::erase_if(waiting, [&](std::size_t position) {
      judge(position);
      const std::vector<Dossier::Question*> open = dossiers[position].openQuestions();
      questions.insert(questions.end(), open.begin(), open.end());
      const std::vector<Dossier::Query*> asked = dossiers[position].openQueries();
      queries.insert(queries.end(), asked.begin(), asked.end());
      return open.empty() && asked.empty();
    });
    answerQueries(compiler, queries);
    answerTogether(compiler, questions, bounds);
  }
}

void hearAlone(Compiler& compiler, Dossier& dossier, const std::function<void()>& judge) {
  for (judge(); !dossier.openQuestions().empty() || !dossier.openQueries().empty(); judge()) {
    answerQueries(compiler, dossier.openQueries());
    for (Dossier::Question* question : dossier.openQuestions()) {
      if (question->fixed) continue;
      question->answer = compiler.observeAlone(question->stage, *question->program);
    }
    answerTogether(compiler, dossier.openQuestions(), {});
  }
}

}  // namespace wrtcheck::harness
