#include <fmt/format.h>

#include <algorithm>

#include "model/program/print/printer.h"
#include "model/program/walk.h"

namespace wrtcheck::program {
namespace {

std::string whereClause(const Lines& requirements) {
  return requirements.empty() ? "" : " where " + joined(requirements);
}

std::string genericList(const Lines& parameters) {
  return parameters.empty() ? "" : "<" + joined(parameters) + ">";
}

const char* spelling(Program::Access access) {
  switch (access) {
    case Program::Access::Internal:
      break;
    case Program::Access::FilePrivate:
      return "fileprivate ";
    case Program::Access::UsableFromInline:
      return "@usableFromInline ";
    case Program::Access::Public:
      return "public ";
  }
  return "";
}

const char* spelling(Function::Inlining inlining) {
  switch (inlining) {
    case Function::Inlining::Default:
      break;
    case Function::Inlining::Inlinable:
      return "@inlinable ";
    case Function::Inlining::AlwaysEmit:
      return "@_alwaysEmitIntoClient ";
    case Function::Inlining::Transparent:
      return "@_transparent ";
    case Function::Inlining::Never:
      return "@inline(never) ";
  }
  return "";
}

const char* spelling(Passing passing) {
  switch (passing) {
    case Passing::Inout:
      return "inout ";
    case Passing::Owned:
      return "__owned ";
    case Passing::Borrowing:
      return "borrowing ";
    case Passing::Consuming:
      return "consuming ";
    case Passing::Value:
    case Passing::Variadic:
    case Passing::NonEscaping:
      break;
  }
  return "";
}

// A parenthesis after `yield` opens a list of values.
std::string yielding(const std::string& value) {
  return value.starts_with('(') ? "yield (" + value + ")" : "yield " + value;
}

}  // namespace

std::string Printer::access() const { return spelling(program_.access); }

Printer::Clauses Printer::clausesOf(const std::vector<Generic>& generics, const Type& host) const {
  Clauses clauses;
  for (const Generic& generic : generics) {
    const std::string& name = nameOf(generic.id);
    const bool own = generic.origin == Generic::Origin::Own;
    const bool late = generic.bound == Generic::Bound::Attribute;
    const bool given =
        !own && (host.is(TypeKind::Variable) ||
                 (host.is(TypeKind::Nominal) && !nominalOf(program_, host.nominal()).conditional));
    Lines& where = late ? clauses.attribute : own ? clauses.declaration : clauses.extension;
    std::string bound = generic.protocol.has_value() ? nameOf(*generic.protocol) : "Differentiable";
    const std::string item = fmt::format("{}.{}Item", name, bound);
    if (generic.item == Generic::Item::OwnTangent)
      where.push_back(fmt::format("{0}.TangentVector == {0}", item));
    if (generic.item == Generic::Item::SameType)
      where.push_back(item + " == " + type(itemOf(program_, generic)));
    if (generic.item == Generic::Item::Primary)
      bound += "<" + type(itemOf(program_, generic)) + ">";
    if (own) clauses.parameters.push_back(late ? name : fmt::format("{}: {}", name, bound));
    if (generic.pin == Generic::Pin::SameType) {
      where.push_back(name + " == " + type(generic.pinned));
      continue;
    }
    const bool stated = own ? !late : host.is(TypeKind::Variable) || (given && !generic.protocol);
    if (!stated) where.push_back(fmt::format("{}: {}", name, bound));
    if (generic.pin == Generic::Pin::None) continue;
    where.push_back(name + ".TangentVector == " +
                    (generic.pin == Generic::Pin::OwnTangent ? name : tangent(generic.pinned)));
  }
  return clauses;
}

// Empty where Swift infers the same.
std::string Printer::wrtClause(const Function& function) const {
  const Context context{program_, outermost_ != nullptr ? outermost_->generics : function.generics};
  Lines names;
  bool inferred = true;
  for (const Parameter& parameter : function.parameters) {
    if (parameter.wrt) names.push_back(nameOf(parameter.id));
    inferred &= parameter.wrt == context.conforms(parameter.type);
  }
  if (isSetter(function) && function.parameters.back().wrt) {
    const bool namesSelf = hasSelf(function) && function.parameters.front().wrt;
    std::rotate(names.begin() + (namesSelf ? 1 : 0), names.end() - 1, names.end());
  }
  return inferred ? "" : ", wrt: " + tupled(names);
}

std::string Printer::attribute(const Function& function) const {
  if (!function.attribute || !differentiates()) return {};
  const std::string where = whereClause(clausesOf(function.generics, function.host).attribute);
  std::string text = fmt::format("@differentiable(reverse{}{}) ", wrtClause(function), where);
  if (!function.secondAttribute) return text;
  const auto last = std::find_if(function.parameters.rbegin(), function.parameters.rend(),
                                 [](const Parameter& each) { return each.wrt; });
  return text + fmt::format("@differentiable(reverse, wrt: {}{}) ", nameOf(last->id), where);
}

std::string Printer::modifiers(const Function& function) const {
  if (isNested(function)) return {};
  const bool implied = program_.access == Program::Access::UsableFromInline &&
                       function.inlining == Function::Inlining::Inlinable;
  return spelling(function.inlining) + (implied ? "" : access());
}

std::string Printer::effect(const Function& function) const {
  std::string async = function.async ? " async" : "";
  if (function.effect == Function::Effect::None) return async;
  return async + (function.effect == Function::Effect::Throws
                      ? " throws"
                      : " throws(" + tagged("Failure") + ")");
}

std::string Printer::parameterList(const Function& function, Form form) {
  const bool labelled = function.role == Role::Initializer || function.role == Role::Callable ||
                        function.role == Role::Subscript;
  Lines list;
  for (std::size_t i = hasSelf(function) ? 1 : 0; i < function.parameters.size(); ++i) {
    const Parameter& parameter = function.parameters[i];
    const bool escapes = isFunction(parameter.type) && parameter.passing == Passing::Value;
    std::string text = fmt::format(
        "{} {}: {}{}", labelled && list.empty() ? nameOf(function.id) : "_", nameOf(parameter.id),
        escapes ? "@escaping " : spelling(parameter.passing),
        parameter.passing == Passing::Variadic ? longhand(parameter.type.inner()) + "..."
                                               : type(parameter.type));
    if (parameter.fallback && form == Form::Definition) {
      text += " = " + expression(*parameter.fallback);
    }
    // The new value comes first for a derivative, and last for everything else.
    list.insert(
        isSetter(function) && i + 1 == function.parameters.size() ? list.begin() : list.end(),
        text);
  }
  return "(" + joined(list) + ")";
}

std::string Printer::accessors(const std::string& head, const Function& getter) {
  const Function* setter = setterOf(program_, getter.id);
  if (setter == nullptr && !getter.yields && getter.effect == Function::Effect::None) {
    return braced(attribute(getter) + head, body(getter));
  }
  Lines parts{getter.yields ? braced("_read", {yielding(base(*expressionsOf(getter.body[0])[0]))})
                            : braced("get" + effect(getter), body(getter))};
  if (setter == nullptr) return braced(attribute(getter) + head, parts);
  parts[0].insert(0, attribute(getter));
  enter(*setter);
  parts.push_back(setter->role == Role::Modify
                      ? braced("_modify", {"yield &" + base(setter->body[0].get<Update>().target)})
                      : braced(attribute(*setter) + "set", body(*setter)));
  return braced(head, {joined(parts, " ")});
}

std::string Printer::declaration(const Function& function, Form form) {
  const Clauses clauses = clausesOf(function.generics, function.host);
  const std::string& name = nameOf(function.id);
  std::string head = form == Form::Requirement ? "" : modifiers(function);
  if (function.implements &&
      functionOf(program_, *function.implements).placement != Placement::Requirement) {
    head += "override ";
  }
  if (function.role == Role::Static) head += "static ";
  if (hasSelf(function) && function.parameters[0].passing == Passing::Inout) head += "mutating ";
  if (function.role == Role::Property) {
    head += fmt::format("var {}: {}", name, type(function.result));
  } else {
    head += isFailable(function)                 ? "init?"
            : function.role == Role::Initializer ? "init"
            : function.role == Role::Subscript   ? "subscript"
            : function.role == Role::Callable    ? "func callAsFunction"
            : function.role == Role::Operator    ? "func " + name + " "
                                                 : "func " + name;
    head += genericList(clauses.parameters);
    head += parameterList(function, form);
    if (!isGetter(function)) head += effect(function);
    if (!isVoid(function.result) && function.role != Role::Initializer) {
      head += " -> " + type(function.result);
    }
    head += whereClause(clauses.declaration);
  }
  if (form == Form::Requirement) {
    return attribute(function) + head +
           (isGetter(function) ? " { get" + effect(function) + " }" : "");
  }
  return isGetter(function) ? accessors(head, function)
                            : braced(attribute(function) + head, body(function));
}

std::string Printer::extension(const Function& function, const Lines& where,
                               const std::string& member) const {
  const Type& host = function.host;
  if (isVoid(host)) return member;
  std::string name = host.is(TypeKind::Array)      ? "Array"
                     : host.is(TypeKind::Optional) ? "Optional"
                     : host.is(TypeKind::Nominal)  ? nameOf(host.nominal())
                                                   : type(host);
  if (host.is(TypeKind::Variable)) {
    name = nameOf(protocolOf(function));
  } else if (!host.parts().empty() && isConcrete(host)) {
    name += "<" + type(host.inner()) + ">";
  }
  return braced("extension " + name + whereClause(where), {member});
}

// What is not written in the body of its type.
Lines Printer::topLevel(const Function& function) {
  Lines lines;
  if (function.role == Role::Operator) lines.push_back("infix operator " + nameOf(function.id));
  const bool bodiless = function.placement == Placement::Requirement && function.body.empty();
  if (!isSetter(function) && !bodiless && !isInConformance(program_, function) &&
      !isInBody(program_, function)) {
    enter(function);
    const Lines where = clausesOf(function.generics, function.host).extension;
    lines.push_back(extension(function, where, declaration(function)));
  }
  return lines;
}

Lines Printer::registration(const Function& function) {
  if (function.registration == Function::Registration::None || !differentiates()) return {};
  // What an attribute requires, a derivative declares.
  Function constrained = function;
  for (Generic& generic : constrained.generics) generic.bound = Generic::Bound::Declaration;
  enter(constrained);
  const Clauses clauses = clausesOf(constrained.generics, function.host);
  const bool isStatic = function.role == Role::Static || function.role == Role::Initializer;
  const bool mutating = hasSelf(function) && function.parameters[0].passing == Passing::Inout;
  const auto declared = [&](Mode mode) {
    const std::string head =
        fmt::format("@derivative(of: {}{}) {}{}func {}{}", originalName(function),
                    wrtClause(constrained), modifiers(function),
                    isStatic   ? "static "
                    : mutating ? "mutating "
                               : "",
                    tagged(fmt::format("{}{}", mode == Mode::Reverse ? "vjp" : "jvp",
                                       &function - program_.functions.data() + 1)),
                    genericList(clauses.parameters));
    return extension(function, clauses.extension,
                     derivative(constrained, mode, head, whereClause(clauses.declaration)));
  };
  Lines lines{declared(Mode::Reverse)};
  if (program_.settings.forwardMode) lines.push_back(declared(Mode::Forward));
  return lines;
}

}  // namespace wrtcheck::program
