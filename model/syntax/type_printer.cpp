#include "model/syntax/type_printer.h"

#include <algorithm>

#include "model/signature/overloaded.h"
#include "model/syntax/lexicon.h"
#include "model/syntax/printer.h"

namespace wrtcheck::syntax {
namespace {

constexpr std::string_view nonsendingSpecifier = "nonisolated(nonsending) ";

std::string parenthesized(const std::string& text) { return "(" + text + ")"; }

// These words mean something else only where a type is expected.
std::string typeName(const std::string& name) {
  constexpr auto special = std::to_array<std::string_view>(
      {"Type", "Protocol", "any", "some", "each", "sending", "isolated", "_const", "nonisolated"});
  const bool reserved = std::find(special.begin(), special.end(), name) != special.end() ||
                        meaning(ownershipWords, name).has_value();
  return reserved ? "`" + name + "`" : printName(name);
}

std::string differentiableOnType(const std::optional<ast::Differentiability>& kind) {
  if (!kind) return {};
  const std::string word(spell(differentiabilityWords, *kind));
  return word.empty() ? "@differentiable " : "@differentiable(" + word + ") ";
}

// What follows the kind in an attribute that has `fault`.
std::string faultyClause(ast::AttributeFault fault, bool afterKind) {
  const std::string comma = afterKind ? ", " : "";
  switch (fault) {
    case ast::AttributeFault::NotAParameter:
      return comma + "wrt: _";
    case ast::AttributeFault::UnexpectedLabel:
      return comma + "wrt: x, y";
    case ast::AttributeFault::CommaBeforeWhere:
      return (afterKind ? "" : "wrt: x") + std::string(", where T: Differentiable");
    case ast::AttributeFault::EmptyWhere:
      return afterKind ? " where" : "where";
  }
  return {};
}

// Specifiers stand before all attributes, also those that are not the function type's own.
std::string withAttributes(const std::string& attributes, std::string type) {
  return type.insert(type.starts_with(nonsendingSpecifier) ? nonsendingSpecifier.size() : 0,
                     attributes);
}

}  // namespace

std::string spaced(std::string_view word) { return word.empty() ? "" : std::string(word) + ' '; }

void TypePrinter::shadow(const std::string& name) {
  if (name == "Void" || ast::libraryNamed(name)) shadowed_.insert(name);
}

void TypePrinter::declareGeneric(const std::string& name, bool pack) {
  generics_.push_back({name, pack});
}

bool TypePrinter::needsEach(const ast::Type& type) const {
  const auto* parameter = type.as<ast::GenericParameterType>();
  if (parameter == nullptr || expansions_ == 0) return false;
  const auto found = std::find_if(generics_.rbegin(), generics_.rend(), [&](const Generic& each) {
    return each.name == parameter->name;
  });
  return found == generics_.rend() || found->pack;
}

std::string TypePrinter::type(const ast::Type& type) {
  return type.as<ast::PackType>() != nullptr ? parenthesized(element(type)) : element(type);
}

std::string TypePrinter::element(const ast::Type& type) {
  const Overloaded printNode{
      [&](const ast::LibraryType& node) { return library(node); },
      [&](const ast::DeclaredType& node) { return declared(node); },
      [&](const ast::GenericParameterType& node) {
        // A canonical type has this parameter for the `Self` of a protocol.
        if (node.name == "Self") return node.name;
        return (needsEach(type) ? "each " : "") + typeName(node.name);
      },
      [](const ast::SelfType&) { return std::string("Self"); },
      [&](const ast::MemberType& node) { return operand(node.base) + "." + typeName(node.name); },
      [&](const ast::TupleType& node) {
        return node.elements.empty() && !shadowed_.contains("Void") ? "Void" : tuple(node.elements);
      },
      [&](const ast::FunctionType& node) { return function(node); },
      [&](const ast::ExistentialType& node) { return "any " + composition(node.constraints); },
      [&](const ast::OpaqueType& node) { return "some " + composition(node.constraints); },
      [&](const ast::Metatype& node) { return operand(node.instance) + ".Type"; },
      [&](const ast::PackType& node) {
        ++expansions_;
        const std::string pattern = this->type(node.pattern);
        --expansions_;
        return "repeat " + pattern;
      },
      [&](const ast::MisplacedAttribute& node) { return misplaced(node); },
      [&](const ast::UnknownType& node) { return node.spelling + arguments(node.arguments); }};
  return std::visit(printNode, type.node());
}

std::string TypePrinter::operand(const ast::Type& type) {
  const bool loose = type.as<ast::FunctionType>() != nullptr ||
                     type.as<ast::ExistentialType>() != nullptr ||
                     type.as<ast::OpaqueType>() != nullptr ||
                     type.as<ast::MisplacedAttribute>() != nullptr || needsEach(type);
  return loose ? parenthesized(element(type)) : this->type(type);
}

std::string TypePrinter::arguments(const std::vector<ast::Type>& arguments) {
  if (arguments.empty()) return {};
  return "<" + joined(arguments, ", ", [&](const ast::Type& each) { return element(each); }) + ">";
}

std::string TypePrinter::declared(const ast::DeclaredType& type) {
  const auto* owner = type.parent ? type.parent->as<ast::DeclaredType>() : nullptr;
  const bool bare =
      !type.parent || (owner != nullptr && !owner->parent && protocols_.contains(owner->name));
  return (bare ? "" : operand(*type.parent) + ".") + typeName(type.name) +
         arguments(type.arguments);
}

std::string TypePrinter::library(const ast::LibraryType& type) {
  const std::vector<ast::Type>& inner = type.arguments;
  if (type.sugar != ast::Sugar::None && !inner.empty()) {
    if (type.name == ast::Library::Optional)
      return operand(inner.front()) + (type.sugar == ast::Sugar::Shorthand ? "?" : "!");
    if (type.name == ast::Library::Array || type.name == ast::Library::Dictionary)
      return "[" + joined(inner, ": ", [&](const ast::Type& each) { return this->type(each); }) +
             "]";
  }
  const std::string name(ast::name(type.name));
  const bool hidden = type.name != ast::Library::Any && shadowed_.contains(name);
  return (hidden ? std::string(moduleOf(type.name)) + "." : "") + name + arguments(inner);
}

std::string TypePrinter::tuple(const std::vector<ast::TupleElement>& elements) {
  return parenthesized(joined(elements, ", ", [&](const ast::TupleElement& each) {
    return (each.label.empty() ? "" : printName(each.label) + ": ") + element(each.type);
  }));
}

std::string TypePrinter::composition(const std::vector<ast::Type>& constraints) {
  return joined(constraints, " & ", [&](const ast::Type& each) { return operand(each); });
}

std::string TypePrinter::function(const ast::FunctionType& type) {
  std::string text;
  if (type.isolation == ast::Isolation::Nonsending) text += nonsendingSpecifier;
  if (type.escaping) text += "@escaping ";
  if (type.isolation == ast::Isolation::MainActor) text += "@MainActor ";
  if (type.isolation == ast::Isolation::Erased) text += "@isolated(any) ";
  if (type.sendable) text += "@Sendable ";
  if (type.convention != ast::Convention::Default)
    text += "@convention(" + std::string(spell(conventionWords, type.convention)) + ") ";
  text += differentiableOnType(type.differentiability);
  text += differentiableOnType(type.repeatedDifferentiability);
  const std::string parameters = joined(type.parameters, ", ", [&](const ast::ParameterType& each) {
    // First in a parameter, `_const` would be taken for a label.
    return (each.compileTimeConstant ? "_: " : "") + parameter(each);
  });
  // Swift warns about `(Void) -> R`.
  text += parenthesized(parameters == "Void" ? "()" : parameters);
  return text + effects(type.effects) + result(type.result, type.sendingResult);
}

std::string TypePrinter::misplaced(const ast::MisplacedAttribute& type) {
  if (type.kind == ast::MisplacedAttribute::Kind::NoDerivative)
    return withAttributes("@noDerivative ", this->type(type.base));
  return "@differentiable(reverse) " + operand(type.base);
}

std::string TypePrinter::parameter(const ast::ParameterType& parameter) {
  std::string specifiers = spaced(spell(ownershipWords, parameter.ownership));
  if (parameter.sending) specifiers += "sending ";
  if (parameter.isolated) specifiers += "isolated ";
  if (parameter.compileTimeConstant) specifiers += "_const ";
  std::string attributes = parameter.noDerivative ? "@noDerivative " : "";
  if (parameter.autoclosure) attributes += "@autoclosure ";
  if (parameter.escapingAlias) attributes += "@escaping ";

  const std::string text =
      parameter.variadic ? operand(parameter.type) + "..." : element(parameter.type);
  return parameter.ownershipLast ? attributes + specifiers + text
                                 : specifiers + withAttributes(attributes, text);
}

std::string TypePrinter::effects(const ast::Effects& effects) {
  std::string text = effects.async ? " async" : "";
  if (effects.throwing == ast::Throwing::Rethrows) text += " rethrows";
  if (effects.throwing == ast::Throwing::Throws)
    text += " throws" + (effects.thrown ? parenthesized(type(*effects.thrown)) : "");
  return text;
}

std::string TypePrinter::result(const ast::Type& result, bool sending) {
  return (sending ? " -> sending " : " -> ") + type(result);
}

std::string TypePrinter::requirements(const std::vector<ast::Requirement>& requirements) {
  return joined(requirements, ", ", [&](const ast::Requirement& each) {
    const bool sameType = each.kind == ast::Requirement::Kind::SameType;
    // The `repeat` of a pack requirement reaches over both sides.
    const std::size_t expansion = each.subject.as<ast::PackType>() != nullptr ? 1 : 0;
    const std::string subject = element(each.subject);
    expansions_ += expansion;
    const std::string constraint = type(each.constraint);
    expansions_ -= expansion;
    return subject + (sameType ? " == " : ": ") + constraint;
  });
}

std::string TypePrinter::whereClause(const std::vector<ast::Requirement>& requirements) {
  return requirements.empty() ? "" : " where " + this->requirements(requirements);
}

std::string TypePrinter::differentiable(const ast::DifferentiableAttribute& attribute) {
  std::string text(spell(differentiabilityWords, attribute.kind));
  if (attribute.fault) {
    text += faultyClause(*attribute.fault, !text.empty());
  } else {
    if (!attribute.wrt.empty()) text += (text.empty() ? "wrt: " : ", wrt: ") + print(attribute.wrt);
    if (!attribute.where.empty()) text = spaced(text) + "where " + requirements(attribute.where);
  }
  return "@differentiable" + (text.empty() ? "" : parenthesized(text));
}

std::string TypePrinter::originalName(const ast::OriginalName& original) {
  std::string text = original.base ? operand(*original.base) + "." : "";
  const bool special =
      original.name == "init" || original.name == "subscript" || isOperatorName(original.name);
  if (original.base && !special && meaning(accessorWords, original.name)) {
    text += "`" + original.name + "`";
  } else {
    text += special ? original.name : printName(original.name);
  }
  if (original.labels) {
    text += parenthesized(joined(*original.labels, "", [](const std::string& label) {
      return (isKeyword(label) ? label : printName(label)) + ":";
    }));
  }
  if (original.accessor) text += "." + std::string(spell(accessorWords, *original.accessor));
  return text;
}

std::string TypePrinter::registration(const ast::RegistrationAttribute& attribute) {
  const bool derivative = attribute.kind == ast::RegistrationAttribute::Kind::Derivative;
  return (derivative ? "@derivative(of: " : "@transpose(of: ") + originalName(attribute.original) +
         (attribute.wrt.empty() ? "" : ", wrt: " + print(attribute.wrt)) + ")";
}

std::string TypePrinter::attribute(const ast::Attribute& attribute) {
  const Overloaded printNode{
      [&](const ast::DifferentiableAttribute& node) { return differentiable(node); },
      [&](const ast::RegistrationAttribute& node) { return registration(node); },
      [](ast::PlainAttribute node) { return "@" + std::string(spell(plainAttributeWords, node)); },
      [](const ast::OtherAttribute& node) { return node.text; }};
  return std::visit(printNode, attribute);
}

}  // namespace wrtcheck::syntax
