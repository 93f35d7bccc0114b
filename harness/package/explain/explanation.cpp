#include "harness/package/explain/explanation.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <tuple>
#include <utility>

#include "harness/io/files.h"
#include "harness/package/explain/error_order.h"
#include "harness/package/explain/fix_it.h"
#include "harness/package/explain/premises.h"
#include "harness/package/explain/second_opinion.h"
#include "harness/package/explain/wording.h"
#include "model/spec/catalogue.h"
#include "model/syntax/conditions.h"
#include "model/syntax/modules.h"

namespace wrtcheck::harness {
namespace {

spec::Quirks quirksFor(const std::optional<std::string>& release) {
  if (!release) return {};
  if (auto quirks = spec::quirksOf(*release)) return std::move(*quirks);
  throw InputError(fmt::format("--as: the quirks of Swift '{}' are not on record; choose from {}",
                               *release, fmt::join(spec::listedVersions(), ", ")));
}

bool decidedOtherwise(const ast::Outcome& left, const ast::Outcome& right) {
  return left != right && !std::holds_alternative<ast::Undecided>(left) &&
         !std::holds_alternative<ast::Undecided>(right);
}

// Without a release, these are the quirks that make some compiler disagree with the verdict. With
// one, they are those that the verdict rests on.
void noteQuirks(const ast::Subject& subject, const spec::Language& language, bool asRelease,
                spec::Model& model, std::vector<ExplainedSite>& sites) {
  if (!asRelease && (language.dialect != ast::Dialect::Shipped || language.omitted)) return;
  spec::Quirks suspects = language.quirks;
  if (!asRelease) {
    for (const spec::QuirkInfo& each : spec::allQuirks()) suspects.insert(each.quirk);
  }
  const auto changedBy = [&](const spec::Quirks& switched, const std::vector<std::size_t>& among) {
    spec::Language other{language.dialect, asRelease ? language.quirks : switched,
                         language.omitted};
    if (asRelease)
      std::erase_if(other.quirks, [&](auto quirk) { return switched.contains(quirk); });
    const std::vector<ast::Outcome> outcomes = model.judgeSome(subject, other, among);
    std::vector<std::size_t> changed;
    for (std::size_t i = 0; i < among.size(); ++i) {
      if (decidedOtherwise(sites[among[i]].outcome, outcomes[i])) changed.push_back(among[i]);
    }
    return changed;
  };
  std::vector<std::size_t> all(sites.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<std::size_t> affected = changedBy(suspects, all);
  // A duplicate is one only beside the derivative that it repeats.
  const auto isDuplicate = [&](std::size_t site) {
    const auto* illegal = std::get_if<ast::Illegal>(&sites[site].outcome);
    return illegal != nullptr && illegal->violations.front().rule == ast::Rule::DerivDuplicate;
  };
  if (std::ranges::any_of(affected, isDuplicate)) affected = all;
  for (const spec::Quirk quirk : suspects) {
    for (const std::size_t site : changedBy({quirk}, affected)) sites[site].quirks.push_back(quirk);
  }
}

// Lookup has found a namesake, and the rules say that it is no more than that.
bool relatesNothing(const ExplainedSite& site) {
  const auto* legal = std::get_if<ast::Legal>(&site.outcome);
  return site.kind > ExplainedSite::Kind::Conversion && legal != nullptr && legal->related.empty();
}

void sortBySource(const SourceModule& module, std::vector<ExplainedSite>& sites) {
  std::map<std::string, std::size_t> files;
  for (const syntax::Source& source : module.sources) files.emplace(source.name, files.size());
  std::ranges::stable_sort(sites, {}, [&](const ExplainedSite& site) {
    return std::tuple(files[site.place.file], site.place.line, site.place.column);
  });
}

// The model's errors that still stand, in the compiler's order, and then the others.
void addErrors(std::vector<ExplainedError> foreseen, const std::vector<ExplainedSite>& sites,
               std::vector<ExplainedError>& errors) {
  const auto keyOf = [](const SourcePlace& place) {
    return std::tuple(place.file, place.line, place.column);
  };
  std::set<std::tuple<std::string, std::uint32_t, std::uint32_t>> standing;
  for (const ExplainedSite& site : sites) {
    if (std::holds_alternative<ast::Illegal>(site.outcome)) standing.insert(keyOf(site.place));
  }
  std::erase_if(foreseen, [&](const ExplainedError& error) {
    return !standing.contains(keyOf(error.place));
  });
  for (const ExplainedError& error : foreseen) standing.erase(keyOf(error.place));
  errors.insert(errors.end(), foreseen.begin(), foreseen.end());
  for (const ExplainedSite& site : sites) {
    const auto* illegal = std::get_if<ast::Illegal>(&site.outcome);
    if (site.otherError) {
      errors.push_back({site.place, {}, site.otherError->diagnostic, site.otherError->message});
    } else if (illegal != nullptr && standing.contains(keyOf(site.place))) {
      const ast::Violation& first = illegal->violations.front();
      if (!first.diagnostic) continue;
      errors.push_back({site.place, first.rule, std::string(name(*first.diagnostic)),
                        std::string(spec::info(first.rule).statement)});
    }
  }
}

ast::Case parseWithImports(const SourceModules& modules, std::size_t index,
                           const std::optional<std::string>& release) {
  std::vector<std::size_t> positions = modules[index].dependencies;
  positions.push_back(index);
  std::vector<syntax::ModuleSources> parts;
  parts.reserve(positions.size());
  for (const std::size_t each : positions)
    parts.push_back(
        {modules[each].name, &modules[each].sources, parseOptionsOf(modules, each, release)});
  return syntax::parseModules(parts);
}

std::vector<ExplainedSite> explainSites(const ParsedModule& module, const ast::Verdict& verdict,
                                        ast::Dialect dialect) {
  const syntax::CasePrinter printer(module.subject.lookup.program());
  const Pullbacks pullbacks = pullbacksIn(module.subject, verdict);
  std::vector<ExplainedSite> sites;
  for (const ast::Site& site : module.subject.sites) {
    const ast::Outcome& outcome = verdict.outcomes[sites.size()];
    const SourceTokens& file = module.tokensOf(*site.place.file);
    ExplainedSite& explained =
        sites.emplace_back(explainSite(module.subject, site, outcome, dialect, pullbacks, printer));
    const auto* illegal = std::get_if<ast::Illegal>(&outcome);
    if (illegal != nullptr && illegal->suggestion)
      explained.fixIt = fixItFor(site, *illegal->suggestion, file);
    explained.inCode =
        isInBody(site) || site.as<ast::ConversionSite>() != nullptr ||
        site.place.decl().as<ast::Verbatim>() != nullptr ||
        (site.as<ast::TypeSite>() != nullptr && accessorsOf(site.place.decl()) != nullptr);
    const std::size_t end = file.headerEnd(site.place.decl().origin);
    explained.lastLine = std::max(site.origin.line, file.cursor().origin(end - 1).line);
  }
  return sites;
}

// Leaves the sites of the files in focus, and the rules that those might repeat.
void narrow(const SourceModule& module, std::vector<ast::Site>& sites) {
  std::set<std::string> originals;
  for (const ast::Site& site : sites) {
    const auto* rule = site.as<ast::RegistrationSite>();
    if (rule != nullptr && module.isInFocus(site.place.file->name))
      originals.insert(rule->attribute->original.name);
  }
  std::erase_if(sites, [&](const ast::Site& site) {
    const auto* rule = site.as<ast::RegistrationSite>();
    return !module.isInFocus(site.place.file->name) &&
           (rule == nullptr || !originals.contains(rule->attribute->original.name));
  });
}

void explainModule(const SourceModules& modules, std::size_t index, spec::Model& model,
                   ModuleCompiler* compiler, Explanation& explanation) {
  const ExplainOptions& options = explanation.options;
  const ast::Case program = parseWithImports(modules, index, options.release);
  const std::vector<ast::SourceFile>& own = program.modules.back().files;
  ast::Subject subject(program);
  std::erase_if(subject.sites, [&](const ast::Site& site) {
    return std::less()(site.place.file, own.data()) ||
           !std::less()(site.place.file, own.data() + own.size());
  });
  narrow(modules[index], subject.sites);
  const syntax::ParseOptions conditions = parseOptionsOf(modules, index, options.release);
  std::vector<SourceTokens> files;
  for (const syntax::Source& source : modules[index].sources) {
    files.emplace_back(source, conditions);
    if (!modules[index].isInFocus(source.name)) continue;
    for (const ast::Origin origin : hiddenAttributes(source, conditions))
      explanation.hidden.push_back({source.name, origin.line, origin.column});
  }

  const ParsedModule module{subject, files};
  const spec::Language language{options.dialect, quirksFor(options.release), options.omitted};
  const ast::Verdict verdict = model.judge(subject, language);
  std::vector<ExplainedSite> sites = explainSites(module, verdict, options.dialect);
  noteQuirks(subject, language, options.release.has_value(), model, sites);
  checkPremises(module, options, sites);
  std::erase_if(sites, relatesNothing);
  for (ExplainedSite& site : doubtfulValues(module)) sites.push_back(std::move(site));
  // These are the sites that the model does not see.
  std::erase_if(sites, [&](const ExplainedSite& site) {
    const auto* illegal = std::get_if<ast::Illegal>(&site.outcome);
    return illegal != nullptr && !illegal->violations.empty() &&
           illegal->violations.front().rule == options.omitted;
  });
  const auto isElsewhere = [&](const ExplainedSite& site) {
    return !modules[index].isInFocus(site.place.file);
  };
  std::erase_if(sites, isElsewhere);
  if (compiler != nullptr) askCompiler(*compiler, modules, index, files, options, sites);
  std::erase_if(sites, isElsewhere);

  sortBySource(modules[index], sites);
  addErrors(errorsInOrder(subject, verdict), sites, explanation.errors);
  explanation.sites.insert(explanation.sites.end(), std::make_move_iterator(sites.begin()),
                           std::make_move_iterator(sites.end()));
}

}  // namespace

Explanation explainModules(const SourceModules& modules, const ExplainOptions& options,
                           spec::Model& model, ModuleCompiler* compiler) {
  std::ignore = quirksFor(options.release);
  Explanation explanation{options, ast::Legality::Legal};
  for (std::size_t i = 0; i < modules.size(); ++i) {
    if (modules[i].requested) explainModule(modules, i, model, compiler, explanation);
  }
  ast::Verdict all;
  for (const ExplainedSite& site : explanation.sites) all.outcomes.push_back(site.outcome);
  explanation.legality = legality(all);
  return explanation;
}

Explanation explain(const std::vector<syntax::Source>& sources, const ExplainOptions& options,
                    spec::Model& model) {
  return explainModules({{std::string(ast::defaultModuleName), sources}}, options, model, nullptr);
}

}  // namespace wrtcheck::harness
