#pragma once

#include <memory>

#include "model/signature/verdict.h"
#include "model/spec/quirk.h"

namespace wrtcheck::spec {

// Which language to judge by. Without quirks, these are the intended rules.
struct Language {
  ast::Dialect dialect = ast::Dialect::Shipped;
  Quirks quirks{};
  std::optional<ast::Rule> omitted{};  // It is never broken.
};

// Has Z3 evaluate the specification on a case. It owns a Z3 context, which takes some
// milliseconds to make: keep one for each thread.
class Model {
 public:
  Model();
  Model(Model&&) noexcept;
  Model& operator=(Model&&) noexcept;
  ~Model();

  [[nodiscard]] ast::Verdict judge(const ast::Subject& subject, const Language& language = {});
  // The outcomes of the sites at these ascending positions, as if no other registered anything.
  [[nodiscard]] std::vector<ast::Outcome> judgeSome(const ast::Subject& subject,
                                                    const Language& language,
                                                    const std::vector<std::size_t>& positions);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace wrtcheck::spec
