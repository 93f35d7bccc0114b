#include <fmt/format.h>

#include "model/program/print/printer.h"

namespace wrtcheck::program {
namespace {

// The letters, and then the first of them with numbers.
std::string nth(std::string_view letters, std::size_t index) {
  if (index < letters.size()) return {letters[index]};
  return fmt::format("{}{}", letters[0], index + 1);
}

std::string operatorName(std::size_t index, std::size_t tag) {
  constexpr std::string_view digits = "*+-^";
  std::string name = "<" + std::string(index + 1, '%');
  for (; tag > 0; tag /= digits.size()) name += digits[tag % digits.size()];
  return name + ">";
}

}  // namespace

std::string Printer::tagged(const std::string& name) const {
  return style_.tag == 0 ? name : fmt::format("{}_{}_", name, style_.tag);
}

void Printer::nameDeclarations() {
  std::map<std::string_view, std::size_t> counts;
  const auto next = [&](std::string_view letters) {
    return tagged(nth(letters, counts[letters]++));
  };
  for (const Nominal& nominal : program_.nominals) {
    names_[nominal.id] = next(isProtocol(nominal)                   ? "PQ"
                              : isClass(nominal)                    ? "CD"
                              : nominal.kind == Nominal::Kind::Enum ? "E"
                                                                    : "SR");
    const std::size_t inherited =
        nominal.base ? nominalOf(program_, *nominal.base).fields.size() : 0;
    for (std::size_t i = 0; i < nominal.fields.size(); ++i) {
      names_[nominal.fields[i].id] = nth("pqrs", inherited + i);
    }
    if (nominal.generic) names_[*nominal.generic] = "T";
  }
  std::size_t operators = 0;
  for (const Function& function : program_.functions) {
    if (function.implements || function.role == Role::Closure) continue;
    names_[function.id] =
        function.role == Role::Operator ? operatorName(operators++, style_.tag) : next("fghk");
  }
  for (const Function& function : program_.functions) {
    if (function.implements) names_[function.id] = nameOf(*function.implements);
  }
}

void Printer::enter(const Function& function) {
  outermost_ = innermost_ = &function;
  variables_ = 0;
  const Type& host = function.host;
  std::size_t generics = host.is(TypeKind::Nominal) && !host.parts().empty() ? 1 : 0;
  for (const Generic& generic : function.generics) {
    names_[generic.id] = generic.origin == Generic::Origin::Own ? nth("TUVW", generics++)
                         : host.is(TypeKind::Variable)          ? "Self"
                         : host.is(TypeKind::Array)             ? "Element"
                         : host.is(TypeKind::Optional)          ? "Wrapped"
                                                                : "T";
  }
  for (const Parameter& parameter : function.parameters) {
    if (hasSelf(function) && &parameter == function.parameters.data()) {
      names_[parameter.id] = "self";
    } else if (isSetter(function) && &parameter == &function.parameters.back()) {
      names_[parameter.id] = "newValue";
    } else {
      declare(parameter.id);
    }
  }
}

const std::string& Printer::declare(VariableId variable) {
  return names_[variable] = nth("xyzabcuvw", variables_++);
}

std::string Printer::type(const Type& node) const {
  Lines parts;
  for (const Type& part : node.parts()) parts.push_back(type(part));
  switch (node.kind()) {
    case TypeKind::Tuple:
      return "(" + joined(parts) + ")";
    case TypeKind::Float:
      return "Float";
    case TypeKind::Double:
      return "Double";
    case TypeKind::Int:
      return "Int";
    case TypeKind::Bool:
      return "Bool";
    case TypeKind::String:
      return "String";
    case TypeKind::Vector:
      return "SIMD2<Float>";
    case TypeKind::Array:
      return "[" + parts[0] + "]";
    case TypeKind::Optional: {
      const bool loose = isFunction(node.inner()) || node.inner().is(TypeKind::Existential);
      return loose ? "(" + parts[0] + ")?" : parts[0] + "?";
    }
    case TypeKind::Nominal:
      return nameOf(node.nominal()) + (parts.empty() ? "" : "<" + parts[0] + ">");
    case TypeKind::Variable:
      return nameOf(node.generic());
    case TypeKind::Associated:
      return fmt::format("{}.{}Item", parts[0], nameOf(node.nominal()));
    case TypeKind::Existential:
      return "any " + nameOf(node.nominal());
    case TypeKind::Any:
      return "Any";
    case TypeKind::Inout:
      return "inout " + parts[0];
    case TypeKind::Excluded:
      return differentiates() ? "@noDerivative " + parts[0] : parts[0];
    default: {
      const std::string result = parts.back();
      parts.pop_back();
      const bool marked = node.is(TypeKind::Differentiable) && differentiates();
      return fmt::format("{}({}) -> {}", marked ? "@differentiable(reverse) " : "", joined(parts),
                         result);
    }
  }
}

// As it can stand before a dot.
std::string Printer::longhand(const Type& node) const {
  return node.is(TypeKind::Optional) ? "Optional<" + type(node.inner()) + ">" : type(node);
}

std::string Printer::tangent(const Type& node) const {
  return isScalar(node) ? type(node) : longhand(node) + ".TangentVector";
}

std::string Printer::tangentField(const Type& owner, FieldId field) const {
  const bool same = nominalOf(program_, owner.nominal()).tangent == Nominal::Tangent::Alias;
  return same ? "" : "." + nameOf(field);
}

}  // namespace wrtcheck::program
