#include "harness/report/proof_report.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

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
    } else if (site.as<ast::AttributeSite>() != nullptr) {
      names.push_back(signatureOf(site.place.decl())->parameters[slot.position].name);
    } else {
      names.push_back(fmt::format("parameter {}", slot.position));
    }
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

// Z3's programs have one attribute or function type that matters, the last.
std::string verdictLine(const ast::Case& program, ast::Dialect dialect) {
  const ast::Subject subject(program);
  const ast::Site& site = subject.sites.back();
  const std::string verdict = std::visit(
      Overloaded{[&](const ast::Legal& legal) {
                   const ast::Differentiation& function = legal.functions.front();
                   return fmt::format("legal; wrt {}; results: {}; [parameters {}] [results {}]",
                                      slotList(site, function.wrt),
                                      slotList(site, function.results),
                                      fmt::join(function.parameterIndices, " "),
                                      fmt::join(function.resultIndices, " "));
                 },
                 [&](const ast::Illegal& illegal) {
                   const std::string advice =
                       illegal.suggestion
                           ? "; suggests wrt " + slotList(site, illegal.suggestion->wrt)
                           : "";
                   return fmt::format("breaks {}{}", name(illegal.violations.front().rule), advice);
                 },
                 [](const ast::Undecided& undecided) { return "undecided: " + undecided.reason; }},
      spec::Model().judge(subject, {dialect}).outcomes.back());
  return fmt::format("    // {}: {}\n", name(dialect), verdict);
}

}  // namespace

std::string describeTheorem(const spec::TheoremResult& result, ast::Dialect dialect,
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
                          (refuted.remark.empty() ? verdictLine(*refuted.counterexample, dialect)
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

std::string describeDifference(const spec::DialectDifference& difference, ast::Dialect from,
                               ast::Dialect to) {
  constexpr std::array<std::string_view, 6> headings{
      "Becomes illegal", "Stays legal, with another wrt set", "Stays legal, with other results",
      "Becomes legal",   "Stays illegal, with another error", "Stays illegal, with other advice"};
  return fmt::format("{}\n{}{}{}", headings.at(static_cast<std::size_t>(difference.kind)),
                     indentedSource(difference.program), verdictLine(difference.program, from),
                     verdictLine(difference.program, to));
}

}  // namespace wrtcheck::harness
