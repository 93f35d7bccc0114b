#include "harness/report/proof_report.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "harness/report/text.h"
#include "model/signature/overloaded.h"
#include "model/spec/model.h"
#include "model/syntax/printer.h"

namespace wrtcheck::harness {
namespace {

std::string indentedSource(const ast::Case& program) {
  std::string text;
  for (const char character : syntax::print(program)) {
    if (text.empty() || text.back() == '\n') text += "    ";
    text += character;
  }
  return text;
}

std::string slotList(const ast::Site& site, const std::vector<ast::Slot>& slots) {
  std::vector<std::string> names;
  for (const ast::Slot& slot : slots) {
    if (slot.kind == ast::Slot::Kind::Self) {
      names.emplace_back("self");
    } else if (slot.kind == ast::Slot::Kind::Result) {
      names.push_back(fmt::format("result {}", slot.position));
    } else if (site.as<ast::TypeSite>() == nullptr) {
      names.push_back(signatureOf(site.place.decl())->parameters[slot.position].name);
    } else {
      names.push_back(fmt::format("parameter {}", slot.position));
    }
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

std::string nameOf(const spec::Language& language) {
  return fmt::format("{}{}", name(language.dialect),
                     language.omitted ? fmt::format(" without {}", name(*language.omitted)) : "");
}

std::string verdictOn(const ast::Subject& subject, const ast::Verdict& verdict) {
  std::vector<std::string> functions;
  std::optional<std::string> doubt;
  for (std::size_t i = 0; i < subject.sites.size(); ++i) {
    const ast::Site& site = subject.sites[i];
    if (const auto* illegal = std::get_if<ast::Illegal>(&verdict.outcomes[i])) {
      return fmt::format(
          "breaks {}{}", name(illegal->violations.front().rule),
          illegal->suggestion ? "; suggests wrt " + slotList(site, illegal->suggestion->wrt) : "");
    }
    if (const auto* undecided = std::get_if<ast::Undecided>(&verdict.outcomes[i]))
      doubt = undecided->reason;
    const auto* legal = std::get_if<ast::Legal>(&verdict.outcomes[i]);
    if (legal == nullptr || legal->functions.empty() || site.as<ast::WitnessSite>() != nullptr)
      continue;
    const ast::Differentiation& function = legal->functions.front();
    functions.push_back(fmt::format("wrt {}; results: {}; [parameters {}] [results {}]",
                                    slotList(site, function.wrt), slotList(site, function.results),
                                    fmt::join(function.parameterIndices, " "),
                                    fmt::join(function.resultIndices, " ")));
  }
  return doubt ? "undecided: " + *doubt
               : fmt::format("legal{}{}", functions.empty() ? "" : "; ",
                             fmt::join(functions, "\n    //   and "));
}

// Of the whole program, as `explain` would find it.
std::string verdictLine(const ast::Case& program, const spec::Language& language) {
  const ast::Subject subject(program);
  return fmt::format("    // {}: {}\n", nameOf(language),
                     verdictOn(subject, spec::Model().judge(subject, language)));
}

}  // namespace

std::string describeTheorem(const spec::TheoremResult& result, const spec::Language& language,
                            bool examples) {
  const auto heading = [&](std::string_view word) {
    return fmt::format("{}{} {}: {}\n", result.asExpected() ? "" : "UNEXPECTED ", word, result.name,
                       result.statement);
  };
  return std::visit(
      Overloaded{[&](const spec::Proved& proved) {
                   return heading("proved") +
                          (examples && proved.example ? indentedSource(*proved.example) : "");
                 },
                 [&](const spec::Refuted& refuted) {
                   if (!refuted.counterexample) return heading("refuted");
                   return heading("counterexample") + indentedSource(*refuted.counterexample) +
                          (refuted.remark.empty() ? verdictLine(*refuted.counterexample, language)
                                                  : "    // " + refuted.remark + "\n");
                 },
                 [&](const spec::Unsettled& unsettled) {
                   return heading("unsettled") + "    " + unsettled.reason + "\n";
                 }},
      result.outcome);
}

std::string describeRoles(const std::vector<spec::RoleExamples>& roles) {
  constexpr std::array<std::string_view, 4> names{"parameter and result", "neither", "result only",
                                                  "parameter only"};
  const auto cell = [](const std::optional<ast::Case>& example) -> std::string {
    if (!example) return "cannot be expressed";
    std::string text = syntax::print(example->modules.front().files.front().declarations.back());
    std::replace(text.begin(), text.end(), '\n', ' ');
    return text.substr(0, text.find(" {"));
  };
  std::string text;
  for (const spec::RoleExamples& row : roles) {
    text += fmt::format("{}\n    on a declaration:   {}\n    in a function type: {}\n",
                        names.at(static_cast<std::size_t>(row.role)), cell(row.declaration),
                        cell(row.functionType));
  }
  return text;
}

std::string describeDifference(const spec::DialectDifference& difference,
                               const spec::Language& from, const spec::Language& to) {
  constexpr std::array<std::string_view, 6> headings{
      "Becomes illegal", "Stays legal, with another wrt set", "Stays legal, with other results",
      "Becomes legal",   "Stays illegal, with another error", "Stays illegal, with other advice"};
  return fmt::format("{}\n{}{}{}", headings.at(static_cast<std::size_t>(difference.kind)),
                     indentedSource(difference.program), verdictLine(difference.program, from),
                     verdictLine(difference.program, to));
}

std::string describeScopes(const spec::DialectComparison& comparison, const spec::Language& from,
                           const spec::Language& to) {
  constexpr auto scopes = std::to_array<std::string_view>(
      {"one @differentiable on a function, method, initializer or requirement", "one function type",
       "two @differentiable on one such declaration, each legal alone",
       "a method of a class and its override, each legal alone and with up to two",
       "a requirement and its witness in a struct, each legal alone and with up to two",
       "one @derivative of a function, or of a method of a struct, on Float, Double and Int",
       "two such @derivative of one original, each legal alone"});
  static_assert(scopes.size() == static_cast<std::size_t>(spec::Scope::TwoDerivatives) + 1);
  std::string text;
  if (comparison.beyondScopes) {
    text = fmt::format(
        "No search below meets that rule. Its example, which proves nothing of others:\n{}{}{}\n",
        indentedSource(*comparison.beyondScopes), verdictLine(*comparison.beyondScopes, from),
        verdictLine(*comparison.beyondScopes, to));
  }
  Table table;
  for (const std::string_view scope : scopes) {
    const auto count =
        std::ranges::count(comparison.differences, static_cast<spec::Scope>(table.size()),
                           &spec::DialectDifference::scope);
    table.push_back({std::to_string(count), std::string(scope)});
  }
  return text + fmt::format(
                    "From {} to {}: {} to differ in the programs that were searched.\nZ3 has shown "
                    "that these programs have no other, "
                    "with up to {} parameters, self and {} results:\n{}"
                    "Not searched: properties, subscripts, @transpose, conversions, overloads, how "
                    "a derivative finds\n"
                    "its original, and `where` clauses beside another attribute.\n",
                    nameOf(from), nameOf(to), counted(comparison.differences.size(), "way"),
                    comparison.parameters, comparison.results, layOut(table));
}

}  // namespace wrtcheck::harness
