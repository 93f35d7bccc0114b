#include "harness/subjects/signature/questions.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace wrtcheck::harness {
namespace {

void answerQueries(swift::Compiler& compiler, const std::vector<Questions::Query*>& queries) {
  std::vector<std::string> symbols;
  for (const Questions::Query* query : queries) {
    symbols.insert(symbols.end(), query->symbols.begin(), query->symbols.end());
  }
  std::vector<swift::Demangling> answers = compiler.demangle(symbols);
  auto next = std::make_move_iterator(answers.begin());
  for (Questions::Query* query : queries) {
    const auto first = std::exchange(next, next + std::ssize(query->symbols));
    query->answer.emplace(first, next);
  }
}

// Each with the position of its case.
using Asked = std::vector<std::pair<std::size_t, Questions::Question*>>;

void answerTogether(Observer& observer, const Asked& all, const Bounds& bounds) {
  std::map<swift::Stage, Asked> alike;
  for (const auto& each : all) alike[each.second->stage].push_back(each);
  for (const auto& [stage, asked] : alike) {
    std::vector<Observer::Request> requests;
    requests.reserve(asked.size());
    for (const auto& each : asked) requests.push_back(each.second->request);
    std::vector<Observed> answers = observer.observe(stage, requests, bounds);
    std::map<const Group*, std::shared_ptr<Group>> owners;
    for (std::size_t i = 0; i < answers.size(); ++i) {
      Questions::Question& question = *asked[i].second;
      question.isLeftOut = !answers[i].observation;
      question.answer = std::move(answers[i].observation).value_or(checks::Observation{});
      if (!answers[i].batch) continue;
      std::shared_ptr<Group>& cases = owners[answers[i].batch.get()];
      if (!cases) {
        cases = std::make_shared<Group>();
        for (const std::size_t each : *answers[i].batch) cases->push_back(asked[each].first);
        cases->erase(std::unique(cases->begin(), cases->end()), cases->end());
      }
      question.batch = cases;
    }
  }
}

}  // namespace

const checks::Observation* Questions::of(swift::Stage stage) { return ask(*request_.input, stage); }

const checks::Observation* Questions::of(const ast::Case& variant, swift::Stage stage) {
  return ask(inputOf(variant), stage);
}

const Input& Questions::inputOf(const ast::Case& variant) {
  const auto found = std::find_if(variants_.begin(), variants_.end(),
                                  [&](const Input& each) { return each.tree() == variant; });
  return found != variants_.end() ? *found : variants_.emplace_back(variant);
}

const checks::Observation* Questions::ask(const Input& input, swift::Stage stage) {
  for (const Question& question : questions_) {
    if (question.request.input == &input && question.stage == stage) {
      return question.answer ? &*question.answer : nullptr;
    }
  }
  questions_.push_back({{&input, request_.hazards}, stage});
  return nullptr;
}

std::vector<Questions::Question*> Questions::openQuestions() {
  std::vector<Question*> open;
  for (Question& question : questions_) {
    if (!question.answer) open.push_back(&question);
  }
  return open;
}

bool Questions::hasLeftOut() const { return std::ranges::any_of(questions_, &Question::isLeftOut); }

std::shared_ptr<const Group> Questions::batchOf(std::optional<swift::Stage> stage) const {
  const auto found = std::find_if(questions_.rbegin(), questions_.rend(), [&](const auto& each) {
    return each.batch && each.stage == stage.value_or(each.stage);
  });
  return found == questions_.rend() ? nullptr : found->batch;
}

const std::vector<swift::Demangling>* Questions::demangled(
    const std::vector<std::string>& symbols) {
  for (const Query& query : queries_) {
    if (query.symbols == symbols) return query.answer ? &*query.answer : nullptr;
  }
  queries_.push_back({symbols});
  return nullptr;
}

std::vector<Questions::Query*> Questions::openQueries() {
  std::vector<Query*> open;
  for (Query& query : queries_) {
    if (!query.answer) open.push_back(&query);
  }
  return open;
}

void answerInBatches(Observer& observer, std::deque<Questions>& cases,
                     const std::function<void(std::size_t)>& judge, const Bounds& bounds) {
  Group waiting(cases.size());
  std::iota(waiting.begin(), waiting.end(), 0);
  while (!waiting.empty()) {
    Asked asked;
    std::vector<Questions::Query*> queries;
    std::erase_if(waiting, [&](std::size_t position) {
      const std::size_t before = asked.size() + queries.size();
      judge(position);
      for (Questions::Question* each : cases[position].openQuestions())
        asked.emplace_back(position, each);
      for (Questions::Query* each : cases[position].openQueries()) queries.push_back(each);
      return asked.size() + queries.size() == before;
    });
    answerQueries(observer.compiler(), queries);
    answerTogether(observer, asked, bounds);
  }
}

void answerAlone(Observer& observer, Questions& questions, const std::function<void()>& judge) {
  for (judge(); !questions.openQuestions().empty() || !questions.openQueries().empty(); judge()) {
    answerQueries(observer.compiler(), questions.openQueries());
    for (Questions::Question* each : questions.openQuestions())
      each->answer = observer.observeAlone(each->stage, *each->request.input);
  }
}

}  // namespace wrtcheck::harness
