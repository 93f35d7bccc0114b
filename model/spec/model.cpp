#include "model/spec/model.h"

#include <numeric>

#include "model/spec/definitions.h"

namespace wrtcheck::spec {

namespace {

// Some rules are what gives a site a meaning, such as the one that finds a derivative's original.
void excuse(std::optional<ast::Rule> omitted, ast::Outcome& outcome) {
  auto* illegal = std::get_if<ast::Illegal>(&outcome);
  if (illegal == nullptr || !omitted) return;
  std::erase_if(illegal->violations,
                [&](const ast::Violation& each) { return each.rule == omitted; });
  if (illegal->violations.empty())
    outcome = ast::Undecided{"without the rule that was left out, nothing says what it means"};
}

}  // namespace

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
  std::vector<std::size_t> all(subject.sites.size());
  std::iota(all.begin(), all.end(), 0);
  return {judgeSome(subject, language, all)};
}

std::vector<ast::Outcome> Model::judgeSome(const ast::Subject& subject, const Language& language,
                                           const std::vector<std::size_t>& positions) {
  // A context keeps its terms, and their values with them. That saves work, until it has to go.
  constexpr unsigned sitesPerContext = 2000;
  SitesByDecl sitesByDecl;
  for (const ast::Site& site : subject.sites) sitesByDecl[&site.place.decl()].push_back(&site);
  Memory memory;
  std::vector<ast::Outcome> outcomes;
  for (const std::size_t position : positions) {
    if (!state_ || ++state_->sites > sitesPerContext) {
      state_.reset();
      state_ = std::make_unique<State>();
    }
    const ast::Site& site = subject.sites.at(position);
    const Theory theory{state_->logic, language};
    const Court court{theory, state_->values, subject, sitesByDecl, memory};
    try {
      outcomes.push_back(
          std::visit([&](const auto& node) { return spec::judge(court, site, node); }, site.node));
      excuse(language.omitted, outcomes.back());
      noteRecovery(court, site, outcomes.back());
    } catch (const Unresolved& unresolved) {
      outcomes.emplace_back(ast::Undecided{unresolved.what()});
    }
  }
  return outcomes;
}

}  // namespace wrtcheck::spec
