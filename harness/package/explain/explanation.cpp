#include "harness/package/explain/explanation.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "harness/io/files.h"
#include "harness/package/explain/error_order.h"
#include "harness/package/explain/fix_it.h"
#include "harness/package/explain/wording.h"

namespace wrtcheck::harness {
namespace {

spec::Quirks quirksFor(const std::optional<std::string>& release) {
  if (!release) return {};
  if (auto quirks = spec::quirksOf(*release)) return std::move(*quirks);
  throw InputError(fmt::format("--as: the quirks of Swift '{}' are not on record; choose from {}",
                               *release, fmt::join(spec::listedVersions(), ", ")));
}

syntax::ParseOptions parseOptionsFor(const std::optional<std::string>& release) {
  syntax::ParseOptions options;
  if (release) options.compiler = syntax::parseVersion(*release).value_or(options.compiler);
  return options;
}

bool decidedOtherwise(const ast::Outcome& left, const ast::Outcome& right) {
  return left != right && !std::holds_alternative<ast::Undecided>(left) &&
         !std::holds_alternative<ast::Undecided>(right);
}

// Without a release, these are the quirks that make some compiler disagree with the verdict. With
// one, they are those that the verdict rests on.
void noteQuirks(const ast::Subject& subject, const spec::Language& language, spec::Model& model,
                Explanation& explanation) {
  const bool asRelease = explanation.options.release.has_value();
  if (!asRelease && language.dialect != ast::Dialect::Shipped) return;
  spec::Quirks suspects = language.quirks;
  if (!asRelease) {
    for (const spec::QuirkInfo& each : spec::allQuirks()) suspects.insert(each.quirk);
  }
  const auto sitesChangedBy = [&](const spec::Quirks& switched) {
    spec::Language other{language.dialect, asRelease ? language.quirks : switched};
    if (asRelease)
      std::erase_if(other.quirks, [&](auto quirk) { return switched.contains(quirk); });
    const ast::Verdict verdict = model.judge(subject, other);
    std::vector<ExplainedSite*> changed;
    for (std::size_t i = 0; i < explanation.sites.size(); ++i) {
      if (decidedOtherwise(explanation.sites[i].outcome, verdict.outcomes[i]))
        changed.push_back(&explanation.sites[i]);
    }
    return changed;
  };
  if (sitesChangedBy(suspects).empty()) return;
  for (const spec::Quirk quirk : suspects) {
    for (ExplainedSite* site : sitesChangedBy({quirk})) site->quirks.push_back(quirk);
  }
}

// Lookup has found a namesake, and the rules say that it is no more than that.
bool relatesNothing(const ExplainedSite& site) {
  const auto* legal = std::get_if<ast::Legal>(&site.outcome);
  return site.kind > ExplainedSite::Kind::Conversion && legal != nullptr && legal->related.empty();
}

// Sites come file by file already, but those of one declaration by its parts.
void sortWithinFiles(std::vector<ExplainedSite>& sites) {
  for (auto run = sites.begin(); run != sites.end();) {
    const auto end = std::find_if(run, sites.end(), [&](const ExplainedSite& site) {
      return site.place.file != run->place.file;
    });
    std::stable_sort(std::exchange(run, end), end, [](const auto& left, const auto& right) {
      return std::pair(left.place.line, left.place.column) <
             std::pair(right.place.line, right.place.column);
    });
  }
}

}  // namespace

Explanation explain(const std::vector<syntax::Source>& sources, const ExplainOptions& options,
                    spec::Model& model) {
  const spec::Language language{options.dialect, quirksFor(options.release)};
  const ast::Case program = syntax::parse(sources, parseOptionsFor(options.release));
  const ast::Subject subject(program);
  const ast::Verdict verdict = model.judge(subject, language);

  Explanation explanation{options, legality(verdict), {}, errorsInOrder(subject, verdict)};
  const syntax::CasePrinter printer(program);
  FixItWriter fixIts(sources);
  for (std::size_t i = 0; i < subject.sites.size(); ++i) {
    const ast::Site& site = subject.sites[i];
    ExplainedSite explained =
        explainSite(subject, site, verdict.outcomes[i], options.dialect, printer);
    const auto* illegal = std::get_if<ast::Illegal>(&verdict.outcomes[i]);
    if (illegal != nullptr && illegal->suggestion)
      explained.fixIt = fixIts.write(site, *illegal->suggestion);
    explanation.sites.push_back(std::move(explained));
  }
  noteQuirks(subject, language, model, explanation);
  std::erase_if(explanation.sites, relatesNothing);
  sortWithinFiles(explanation.sites);
  return explanation;
}

}  // namespace wrtcheck::harness
