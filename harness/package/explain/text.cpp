#include <fmt/ranges.h>

#include <algorithm>

#include "harness/package/explain/render.h"
#include "model/signature/overloaded.h"
#include "model/spec/catalogue.h"

namespace wrtcheck::harness {
namespace {

std::string placeText(const SourcePlace& place) {
  return fmt::format("{}:{}:{}", place.file, place.line, place.column);
}

std::string indentedLines(std::string_view lines, std::string_view indent) {
  std::string text;
  while (!lines.empty()) {
    const std::size_t length = std::min(lines.find('\n'), lines.size() - 1) + 1;
    text += fmt::format("{}{}", indent, lines.substr(0, length));
    lines.remove_prefix(length);
  }
  return text;
}

std::string functionText(const ExplainedFunction& function) {
  const ast::Differentiation& facts = function.differentiation;
  std::string text = fmt::format("wrt: {}\nsemantic results: {}\n", fmt::join(function.wrt, ", "),
                                 fmt::join(function.results, ", "));
  text +=
      facts.indicesKnown
          ? fmt::format("indices: [parameters {}] [results {}]\n",
                        fmt::join(facts.parameterIndices, " "), fmt::join(facts.resultIndices, " "))
          : "indices: undecided, since a type that cannot be seen may be a tuple\n";
  if (function.stub) text += "derivative stub:\n" + indentedLines(*function.stub, "  ");
  if (function.whyNoStub) text += fmt::format("no derivative stub: {}\n", *function.whyNoStub);
  if (!facts.accessor) return text;
  return (facts.accessor == ast::AccessorKind::Set ? "setter:\n" : "getter:\n") +
         indentedLines(text, "  ");
}

std::string violationText(const ast::Violation& violation) {
  return fmt::format("breaks rule {}: {}\n", name(violation.rule),
                     spec::info(violation.rule).statement) +
         (violation.diagnostic ? fmt::format("diagnostic: {}\n", name(*violation.diagnostic)) : "");
}

std::string detailsText(const ExplainedSite& site) {
  std::string text;
  if (!site.principle.empty()) text += fmt::format("rule: {}\n", site.principle);
  for (const ExplainedFunction& function : site.functions) text += functionText(function);
  if (const auto* illegal = std::get_if<ast::Illegal>(&site.outcome)) {
    for (const ast::Violation& violation : illegal->violations) text += violationText(violation);
  }
  if (const auto* undecided = std::get_if<ast::Undecided>(&site.outcome))
    text += fmt::format("reason: {}\n", undecided->reason);
  if (site.otherError) {
    text += fmt::format("error: {}\ndiagnostic: {}\n", site.otherError->message,
                        site.otherError->diagnostic);
  }
  if (site.decidedBy) text += fmt::format("decided by: Swift {}\n", *site.decidedBy);
  for (const std::string& detail : site.details) text += fmt::format("note: {}\n", detail);
  if (site.fixIt) {
    text += fmt::format("note: {}\nfix-it: insert \"{}\" at {}, giving {}\n", site.fixIt->note,
                        site.fixIt->insertion, placeText(site.fixIt->place), site.fixIt->attribute);
  }
  for (const spec::Quirk quirk : site.quirks) {
    const spec::QuirkInfo& info = spec::info(quirk);
    text += fmt::format("note: Swift {} and the intended rules differ here, by quirk {}: {}\n",
                        fmt::join(info.versions, ", "), info.name, info.title);
  }
  return text;
}

std::string siteText(const ExplainedSite& site) {
  const std::string_view verdict =
      std::visit(Overloaded{[](const ast::Legal&) { return "legal"; },
                            [](const ast::Illegal&) { return "illegal"; },
                            [](const ast::Undecided&) { return "undecided"; }},
                 site.outcome);
  const std::string_view preposition = site.kind < ExplainedSite::Kind::Type ? "on" : "in";
  const std::string owner =
      site.qualifiedName.empty() ? "" : fmt::format(" {} {}", preposition, site.qualifiedName);
  return fmt::format("{}: {}: {}{}\n", placeText(site.place), verdict, site.subject, owner) +
         indentedLines(detailsText(site), "  ");
}

template <class Outcome>
auto countOf(const Explanation& explanation) {
  return std::count_if(
      explanation.sites.begin(), explanation.sites.end(),
      [](const ExplainedSite& site) { return std::holds_alternative<Outcome>(site.outcome); });
}

}  // namespace

std::string hiddenText(const std::vector<SourcePlace>& hidden) {
  constexpr std::size_t mostShown = 5;
  if (hidden.empty()) return "";
  std::vector<std::string> places;
  for (std::size_t i = 0; i < std::min(hidden.size(), mostShown); ++i)
    places.push_back(placeText(hidden[i]));
  return fmt::format(
      "{} attribute{} skipped in inactive #if branches (see -swift-version and -D): {}{}\n",
      hidden.size(), hidden.size() == 1 ? "" : "s", fmt::join(places, ", "),
      hidden.size() > mostShown ? ", ..." : "");
}

std::string explanationText(const Explanation& explanation) {
  if (explanation.sites.empty())
    return fmt::format("{}\n{}", nothingToCheck, hiddenText(explanation.hidden));
  std::string text;
  for (const ExplainedSite& site : explanation.sites) text += siteText(site) + '\n';
  const ExplainOptions& options = explanation.options;
  return text + hiddenText(explanation.hidden) +
         fmt::format("{} legal, {} illegal, {} undecided (dialect {}, {}{})\n",
                     countOf<ast::Legal>(explanation), countOf<ast::Illegal>(explanation),
                     countOf<ast::Undecided>(explanation), name(options.dialect),
                     options.release ? "as Swift " + *options.release : "intended rules",
                     options.omitted ? fmt::format(", without {}", name(*options.omitted)) : "");
}

}  // namespace wrtcheck::harness
