#include <fmt/format.h>

#include <algorithm>

#include "model/program/print/printer.h"
#include "model/program/walk.h"

namespace wrtcheck::program {
namespace {

void extend(Lines& lines, const Lines& more) {
  lines.insert(lines.end(), more.begin(), more.end());
}

bool needsError(const Function& function) {
  bool found = function.effect == Function::Effect::TypedThrows;
  walkStatements(function.body, [&](const Statement& each) { found |= each.is(JumpKind::Throw); });
  return found;
}

}  // namespace

// The declarations that are the same in every program that needs them.
Lines Printer::support() const {
  Lines lines;
  // To finite differences, a value without a derivative has to be what it was in the first call.
  if (!differentiates()) {
    lines.push_back(braced(
        fmt::format("{}enum {}", access(), tagged("Tape")),
        {"nonisolated(unsafe) static var held: [Any] = [], next = 0",
         access() + "static func rewound<T>(_ result: T) -> T { next = 0; return result }",
         braced(access() + "static func hold<T>(_ value: T) -> T",
                {"if next == held.count { held.append(value) }", "next += 1",
                 "return held[next - 1] as! T"}),
         braced(
             access() + "static func slope<T: BinaryFloatingPoint>(at x: T, of f: (T) -> T) -> T",
             {"(f(x + 0.03125) - f(x - 0.03125)) * 16"})}));
  }
  if (std::ranges::any_of(program_.functions, needsError)) {
    lines.push_back(fmt::format("{}enum {}: Error {{ case it }}", access(), tagged("Failure")));
  }
  if (std::ranges::count(program_.nominals, Nominal::TangentExtension::Conformance,
                         &Nominal::tangentExtension) > 0) {
    lines.push_back(fmt::format("{}protocol {} {{}}", access(), tagged("Marked")));
  }
  if (std::ranges::any_of(program_.nominals, hasWrapper)) {
    Lines members{access() + "var wrappedValue: V"};
    if (hasExplicitInit(program_, {})) {
      members.push_back(fmt::format(
          "{}{}init(wrappedValue: V) {{ self.wrappedValue = wrappedValue }}",
          differentiates() ? "@differentiable(reverse where V: Differentiable) " : "", access()));
    }
    const std::string name = tagged("Wrapper");
    lines.push_back(
        braced(fmt::format("@propertyWrapper {}struct {}<V>", access(), name), members));
    lines.push_back(fmt::format("extension {}: Differentiable where V: Differentiable {{}}", name));
  }
  return lines;
}

std::string Printer::protocol(const Nominal& protocol) {
  const std::string& name = nameOf(protocol.id);
  Lines members;
  if (protocol.associated) members.push_back("associatedtype " + name + "Item: Differentiable");
  for (const Function& function : program_.functions) {
    if (function.placement != Placement::Requirement || protocolOf(function) != protocol.id) {
      continue;
    }
    enter(function);
    members.push_back(declaration(function, Form::Requirement));
  }
  const bool refines = protocol.kind == Nominal::Kind::Protocol;
  const bool primary = std::ranges::any_of(program_.functions, [&](const Function& function) {
    return std::ranges::any_of(function.generics, [&](const Generic& each) {
      return each.protocol == protocol.id && each.item == Generic::Item::Primary;
    });
  });
  return braced(access() + "protocol " + name + (primary ? "<" + name + "Item>" : "") +
                    (refines ? ": Differentiable" : ""),
                members);
}

std::string Printer::conformance(const Conformance& conformance) {
  const std::string& name = nameOf(conformance.protocol);
  Lines members;
  if (!isVoid(conformance.associated)) {
    members.push_back(
        fmt::format("{}typealias {}Item = {}", access(), name, type(conformance.associated)));
  }
  for (const Function& function : program_.functions) {
    if (function.host != conformance.host || !isInConformance(program_, function) ||
        protocolOf(implementedBy(program_, function)) != conformance.protocol)
      continue;
    enter(function);
    members.push_back(declaration(function));
  }
  return braced(fmt::format("extension {}: {}", type(conformance.host), name), members);
}

std::string Printer::field(const Nominal& nominal, const Field& field) const {
  const std::string& name = nameOf(field.id);
  if (nominal.kind == Nominal::Kind::Enum)
    return fmt::format("case {}({})", name, type(field.type));
  std::string attribute;
  if (field.noDerivative) {
    attribute = "@noDerivative ";
  } else if (field.storage == Field::Storage::Wrapped) {
    attribute = "@" + tagged("Wrapper") + " ";
  } else if (isClass(nominal) && !nominal.base && differentiates()) {
    attribute = "@differentiable(reverse) ";
  }
  return fmt::format("{}{}var {}: {}{}{}", attribute, access(), name, type(field.type),
                     nominal.base ? fmt::format(" = {}", subclassFieldValue) : "",
                     field.storage == Field::Storage::Observed ? " { didSet {} }" : "");
}

std::string Printer::memberwiseInit(const Nominal& nominal) const {
  const bool inherits = nominal.base.has_value();
  Lines parameters;
  Lines wrt;
  Lines lines;
  for (const Field& field : (nominal.base ? nominalOf(program_, *nominal.base) : nominal).fields) {
    const std::string& name = nameOf(field.id);
    parameters.push_back(name + (isFunction(field.type) ? ": @escaping " : ": ") +
                         type(field.type));
    if (!field.noDerivative) wrt.push_back(name);
    if (inherits) {
      lines.push_back(fmt::format("{0}: {0}", name));
    } else {
      lines.push_back(fmt::format("self.{0} = {0}", name));
    }
  }
  const bool marked = differentiates() && !wrt.empty() && nominal.kind != Nominal::Kind::Class;
  if (inherits) lines = {"super.init(" + joined(lines) + ")"};
  const std::string attribute =
      fmt::format("@differentiable(reverse{}{}) ",
                  wrt.size() < parameters.size() ? ", wrt: " + tupled(wrt) : "",
                  nominal.conditional ? " where T: Differentiable" : "");
  return braced(fmt::format("{}{}{}init({})", marked ? attribute : "", access(),
                            inherits ? "override " : "", joined(parameters)),
                lines);
}

Lines Printer::explicitTangent(const Nominal& nominal) const {
  Lines members;
  Lines moves;
  for (const Field& field : nominal.fields) {
    if (field.noDerivative) continue;
    moves.push_back(fmt::format("{0}.move(by: offset.{0})", nameOf(field.id)));
    members.push_back(fmt::format("{}var {}: {}", access(), nameOf(field.id), tangent(field.type)));
  }
  return {braced(access() + "struct TangentVector: Differentiable, AdditiveArithmetic", members),
          braced(access() + (isClass(nominal) ? "" : "mutating ") +
                     "func move(by offset: TangentVector)",
                 moves)};
}

Lines Printer::aliasTangent(const Nominal& nominal) const {
  const std::string& name = nameOf(nominal.fields[0].id);
  const std::string held = type(nominal.fields[0].type);
  Lines members{
      access() + "typealias TangentVector = " + tangent(nominal.fields[0].type),
      "var stored: " + held, fmt::format("{}var {}: {} {{ stored }}", access(), name, held),
      fmt::format("{0}init({1}: {2}) {{ stored = {1} }}", access(), name, held),
      access() + "mutating func move(by offset: TangentVector) { stored.move(by: offset) }"};
  if (!differentiates()) return members;
  constexpr std::string_view identity = "pullback: (TangentVector) -> TangentVector";
  members.push_back(
      fmt::format("@derivative(of: {1}) {0}func get() -> (value: {2}, {3}) {{ ({1}, {{ $0 }}) }}",
                  access(), name, held, identity));
  members.push_back(
      fmt::format("@derivative(of: init({1}:)) {0}static func make({1}: {2}) -> (value: Self, {3}) "
                  "{{ (Self({1}: "
                  "{1}), {{ $0 }}) }}",
                  access(), name, held, identity));
  return members;
}

Lines Printer::nominal(const Nominal& nominal) {
  using Tangent = Nominal::Tangent;
  if (isProtocol(nominal)) return {protocol(nominal)};
  const std::string& name = nameOf(nominal.id);
  const bool isEnum = nominal.kind == Nominal::Kind::Enum;
  const bool exported = isExported(program_);
  Tangent style = nominal.tangent;
  const bool extendsTangent = nominal.tangentExtension != Nominal::TangentExtension::None;
  Lines members;
  if (style == Tangent::Alias) {
    members = aliasTangent(nominal);
  } else {
    for (const Field& each : nominal.fields) members.push_back(field(nominal, each));
    if (!isEnum && hasExplicitInit(program_, nominal)) {
      members.push_back(memberwiseInit(nominal));
    }
  }
  if (!differentiates() && extendsTangent && style == Tangent::Synthesized)
    style = Tangent::Explicit;
  if (style == Tangent::Explicit) extend(members, explicitTangent(nominal));
  for (const Function& function : program_.functions) {
    if (!function.host.is(nominal.id)) continue;
    if (isSetter(function) || !isInBody(program_, function)) continue;
    enter(function);
    members.push_back(declaration(function));
  }

  std::string head =
      fmt::format("{}{}{} {}", nominal.frozen || (isEnum && exported) ? "@frozen " : "", access(),
                  isEnum                                      ? "enum"
                  : nominal.kind == Nominal::Kind::FinalClass ? "final class"
                  : isClass(nominal)                          ? "class"
                                                              : "struct",
                  name);
  if (nominal.generic) head += nominal.conditional ? "<T>" : "<T: Differentiable>";
  if (!isEnum && !nominal.conditional) {
    head += nominal.base.has_value() ? ": " + nameOf(*nominal.base) : ": Differentiable";
  }
  if (style == Tangent::Itself) head += ", AdditiveArithmetic";
  Lines lines{braced(head, members)};
  if (nominal.conditional) {
    lines.push_back(fmt::format("extension {}: Differentiable where T: Differentiable {{}}", name));
  }
  if (extendsTangent) {
    lines.push_back(fmt::format("extension {}.TangentVector{}", name,
                                nominal.tangentExtension == Nominal::TangentExtension::Member
                                    ? " { static var one: Int { 1 } }"
                                    : ": " + tagged("Marked") + " {}"));
  }
  return lines;
}

}  // namespace wrtcheck::program
