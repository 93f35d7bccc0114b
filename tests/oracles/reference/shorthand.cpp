#include "tests/oracles/reference/shorthand.h"

#include <array>
#include <cctype>
#include <utility>

#include "model/syntax/parser.h"

namespace wrtcheck::reference {
namespace {

bool isWordAt(std::string_view text, std::size_t position) {
  return position < text.size() && std::isalnum(static_cast<unsigned char>(text[position])) != 0;
}

std::string summarizeOne(const ast::Site& site, const ast::Outcome& outcome) {
  std::string text;
  if (const auto* illegal = std::get_if<ast::Illegal>(&outcome)) {
    for (const ast::Violation& violation : illegal->violations) {
      text += (text.empty() ? "" : " ") + std::string(name(violation.rule));
    }
    if (!illegal->suggestion) return text;
    text += ", try";
    for (const ast::Slot slot : illegal->suggestion->wrt)
      text += " " + std::to_string(slot.position);
    return text;
  }
  const auto* legal = std::get_if<ast::Legal>(&outcome);
  if (legal == nullptr) return "?";
  for (const ast::Differentiation& function : legal->functions) {
    text += text.empty() ? "p" : " and p";
    for (const auto index : function.parameterIndices) text += " " + std::to_string(index);
    text += " / r";
    for (const auto index : function.resultIndices) text += " " + std::to_string(index);
  }
  const bool isRelation = site.as<ast::OverrideSite>() != nullptr ||
                          site.as<ast::WitnessSite>() != nullptr ||
                          site.as<ast::OverloadSite>() != nullptr;
  if (isRelation && legal->related.empty()) return "-";
  return text.empty() ? "ok" : text;
}

}  // namespace

ast::Case parseShorthand(std::string_view source) {
  constexpr auto abbreviations = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"@D(where", "@differentiable(reverse where"},
      {"@D(wrt", "@differentiable(reverse, wrt"},
      {"@D", "@differentiable(reverse)"},
      {"@Lin", "@differentiable(_linear)"},
      {"Df", "Differentiable"},
      {"F", "Float"},
      {"TV", "TangentVector"},
  });
  std::string text =
      "import _Differentiation\n"
      "struct S: Differentiable { var v: Float }\n"
      "struct N { var i: Int }\n";
  for (std::size_t at = 0; at < source.size();) {
    std::pair step(source.substr(at, 1), source.substr(at, 1));
    for (const auto& each : abbreviations) {
      if (source.substr(at).starts_with(each.first) && !isWordAt(source, at - 1) &&
          !isWordAt(source, at + each.first.size())) {
        step = each;
        break;
      }
    }
    text += step.second;
    at += step.first.size();
  }
  return syntax::parse(text);
}

std::string summarize(const ast::Subject& subject, const ast::Verdict& verdict) {
  std::string text;
  for (std::size_t i = 0; i < subject.sites.size(); ++i) {
    text += (text.empty() ? "" : "; ") + summarizeOne(subject.sites[i], verdict.outcomes.at(i));
  }
  return text;
}

}  // namespace wrtcheck::reference
