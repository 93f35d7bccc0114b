#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "harness/subjects/signature/observer.h"
#include "oracles/checks/check.h"

namespace wrtcheck::harness {

// What the checks have asked a compiler about one case, and its answers. The case must outlive it.
class Questions : public checks::Evidence {
 public:
  explicit Questions(Observer::Request request) : request_(std::move(request)) {}

  [[nodiscard]] const checks::Observation* of(swift::Stage stage) override;
  [[nodiscard]] const checks::Observation* of(const ast::Case& variant,
                                              swift::Stage stage) override;
  [[nodiscard]] const std::vector<swift::Demangling>* demangled(
      const std::vector<std::string>& symbols) override;

  struct Question {
    Observer::Request request;
    swift::Stage stage;
    std::optional<checks::Observation> answer{};
    std::shared_ptr<const Group> batch{};  // The cases whose questions were answered with it.
    bool isLeftOut = false;
  };
  [[nodiscard]] std::vector<Question*> openQuestions();
  [[nodiscard]] bool hasLeftOut() const;
  // That of the latest question of this stage, or else of any.
  [[nodiscard]] std::shared_ptr<const Group> batchOf(std::optional<swift::Stage> stage) const;

  struct Query {
    std::vector<std::string> symbols;
    std::optional<std::vector<swift::Demangling>> answer{};
  };
  [[nodiscard]] std::vector<Query*> openQueries();

 private:
  [[nodiscard]] const checks::Observation* ask(const Input& input, swift::Stage stage);
  [[nodiscard]] const Input& inputOf(const ast::Case& variant);

  Observer::Request request_;
  std::deque<Input> variants_;
  std::deque<Question> questions_;
  std::deque<Query> queries_;
};

// Calls `judge` on the position of each case, and again after answering what it has asked, until it
// asks nothing more. Questions of one round are answered in batches.
void answerInBatches(Observer& observer, std::deque<Questions>& cases,
                     const std::function<void(std::size_t)>& judge, const Bounds& bounds);

// The same for one case, with a fresh process for each question.
void answerAlone(Observer& observer, Questions& questions, const std::function<void()>& judge);

}  // namespace wrtcheck::harness
