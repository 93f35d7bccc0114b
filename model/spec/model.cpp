#include "model/spec/model.h"

#include <optional>

#include "model/spec/judge.h"

namespace wrtcheck::spec {

struct Model::State {
  Logic logic;
  Valuation values{logic};
  unsigned sites = 0;
};

const std::vector<const ast::Site*>& Court::sitesOf(const ast::DeclRef& ref) const {
  static const std::vector<const ast::Site*> none;
  const auto found = sitesByDecl.find(&ref.decl());
  return found == sitesByDecl.end() ? none : found->second;
}

Model::Model() = default;
Model::Model(Model&&) noexcept = default;
Model& Model::operator=(Model&&) noexcept = default;
Model::~Model() = default;

ast::Verdict Model::judge(const ast::Subject& subject, const Language& language) {
  // A context keeps its terms, and their values with them. That saves work, until it has to go.
  constexpr unsigned sitesPerContext = 2000;
  SitesByDecl sitesByDecl;
  for (const ast::Site& site : subject.sites) sitesByDecl[&site.place.decl()].push_back(&site);
  ast::Verdict verdict;
  for (const ast::Site& site : subject.sites) {
    if (!state_ || ++state_->sites > sitesPerContext) {
      state_.reset();
      state_ = std::make_unique<State>();
    }
    const Theory theory{state_->logic, language};
    const Court court{theory, state_->values, subject, sitesByDecl};
    try {
      verdict.outcomes.push_back(
          std::visit([&](const auto& node) { return spec::judge(court, site, node); }, site.node));
    } catch (const Unresolved& unresolved) {
      verdict.outcomes.emplace_back(ast::Undecided{unresolved.what()});
    }
  }
  return verdict;
}

}  // namespace wrtcheck::spec
