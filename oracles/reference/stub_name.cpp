#include "oracles/reference/stub_name.h"

#include <array>
#include <cctype>

namespace wrtcheck::reference {
namespace {

constexpr std::string_view operatorCharacters = "+-*/%=<>!&|^~?.";
constexpr auto operatorWords = std::to_array<std::string_view>(
    {"Plus", "Minus", "Times", "Divide", "Percent", "Equal", "Less", "Greater", "Not", "And", "Or",
     "Caret", "Tilde", "Query", "Dot"});
static_assert(operatorWords.size() == operatorCharacters.size());

// The arrows and mathematical symbols from U+2000 to U+2FFF all start with this byte in UTF-8.
constexpr char symbolLeadByte = '\xE2';

std::string spelledOut(std::string_view name) {
  std::string words;
  for (const char character : name) {
    const std::size_t known = operatorCharacters.find(character);
    words += known != std::string_view::npos
                 ? std::string(operatorWords.at(known))
                 : std::to_string(static_cast<unsigned char>(character));
  }
  return words;
}

std::string capitalized(std::string name) {
  if (!name.empty()) {
    name.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(name.front())));
  }
  return name;
}

std::size_t attributeCount(const ast::Decl& decl) {
  std::size_t count = differentiableAttributes(decl.attributes).size();
  if (const auto* accessors = accessorsOf(decl)) {
    for (const ast::Accessor& accessor : *accessors) {
      count += differentiableAttributes(accessor.attributes).size();
    }
  }
  return count;
}

std::string wrtSuffix(const std::vector<ast::Slot>& wrt) {
  std::string suffix = "Wrt";
  for (const ast::Slot slot : wrt) {
    suffix += slot.kind == ast::Slot::Kind::Self ? "Self" : "_" + std::to_string(slot.position);
  }
  return suffix;
}

std::string_view prefix(StubKind kind) {
  if (kind == StubKind::Transpose) return "transpose";
  return kind == StubKind::Pullback ? "vjp" : "jvp";
}

}  // namespace

bool isOperator(std::string_view name) {
  return !name.empty() && (name.front() == symbolLeadByte ||
                           operatorCharacters.find(name.front()) != std::string_view::npos);
}

std::string stubName(const ast::Lookup& lookup, const ast::DeclRef& original,
                     const ast::Differentiation& differentiation, StubKind kind) {
  const ast::Decl& decl = original.decl();
  std::string name(prefix(kind));
  name += isOperator(decl.name) ? spelledOut(decl.name) : capitalized(decl.name);
  if (differentiation.accessor == ast::AccessorKind::Set) name += "Setter";
  if (attributeCount(decl) > 1) name += wrtSuffix(differentiation.wrt);
  // A subclass cannot repeat the name of its superclass's stub.
  if (decl.modifiers.isOverride && original.owner() != nullptr) {
    const ast::DeclRef* owner = lookup.declaration(lookup.declaredType(original.parent()));
    if (owner != nullptr) name += "In" + owner->decl().name;
  }
  const auto isTaken = [&] {
    return original.owner() != nullptr
               ? !lookup.members(lookup.declaredType(original.parent()), name).empty()
               : !lookup.globals(name).empty();
  };
  while (isTaken()) name += '_';
  return name;
}

}  // namespace wrtcheck::reference
