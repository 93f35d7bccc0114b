#include "oracles/reference/sil_type.h"

#include <array>

#include "model/signature/overloaded.h"

namespace wrtcheck::reference {
namespace {

using ast::Type;

template <class Element, class Spell>
std::string commaSeparated(const std::vector<Element>& elements, const Spell& spell) {
  std::string text;
  for (const Element& element : elements) text += (text.empty() ? "" : ", ") + spell(element);
  return text;
}

std::string spellType(const Type& type) {
  const auto applied = [](const std::string& name, const std::vector<Type>& arguments) {
    return arguments.empty() ? name : name + "<" + commaSeparated(arguments, spellType) + ">";
  };
  const auto labelled = [](const ast::TupleElement& element) {
    return (element.label.empty() ? "" : element.label + ": ") + spellType(element.type);
  };
  return std::visit(
      Overloaded{
          [&](const ast::LibraryType& library) {
            return applied(std::string(name(library.name)), library.arguments);
          },
          [&](const ast::DeclaredType& declared) {
            return (declared.parent ? spellType(*declared.parent) + "." : "") +
                   applied(declared.name, declared.arguments);
          },
          [](const ast::GenericParameterType& parameter) { return parameter.name; },
          [](const ast::MemberType& member) { return spellType(member.base) + "." + member.name; },
          [&](const ast::TupleType& tuple) {
            return "(" + commaSeparated(tuple.elements, labelled) + ")";
          },
          [](const auto&) { return std::string("_"); }},
      type.node());
}

std::string spellValue(const SilValue& value) {
  const std::string passing(spelling(value.passing));
  return (passing.empty() ? "" : passing + " ") + spellType(value.type);
}

std::string spellSignature(const SilSignature& signature, const std::string& lastResult) {
  std::vector<std::string> results;
  results.reserve(signature.results.size());
  for (const SilValue& result : signature.results) results.push_back(spellValue(result));
  if (!lastResult.empty()) results.push_back(lastResult);
  if (signature.error) results.push_back("@error " + spellType(*signature.error));
  const std::string list = commaSeparated(results, [](const std::string& each) { return each; });
  return (signature.async ? "@async (" : "(") + commaSeparated(signature.parameters, spellValue) +
         ") -> " + (results.size() == 1 ? list : "(" + list + ")");
}

}  // namespace

std::string_view spelling(Passing passing) {
  constexpr auto spellings = std::to_array<std::string_view>(
      {"", "@owned", "@guaranteed", "@in", "@in_guaranteed", "@inout", "@out"});
  return spellings.at(static_cast<std::size_t>(passing));
}

bool isIndirect(Passing passing) { return passing >= Passing::In; }

std::string describe(const SilDerivativeType& type) {
  const std::string convention = type.representation == Representation::Thin ? "thin" : "method";
  return "@convention(" + convention + ") " +
         spellSignature(type.original,
                        "@owned @callee_guaranteed " + spellSignature(type.linearMap, ""));
}

}  // namespace wrtcheck::reference
