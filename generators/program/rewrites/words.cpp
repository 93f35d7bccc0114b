#include "generators/program/rewrites/words.h"

#include <algorithm>

#include "model/program/feature.h"

namespace wrtcheck::generators::rewrites {
namespace {

struct Said {
  bool holds;
  std::string_view word;
};

void say(Words& words, std::initializer_list<Said> candidates) {
  for (const Said& each : candidates) {
    if (each.holds) words.push_back(each.word);
  }
}

void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

Words typeKindWords(const Program& program, const Type& type) {
  switch (type.kind()) {
    case TypeKind::Tuple:
      return {isVoid(type) ? "void" : "tuple"};
    case TypeKind::Float:
      return {"float", "scalar"};
    case TypeKind::Double:
      return {"double", "scalar"};
    case TypeKind::Int:
      return {"int"};
    case TypeKind::Bool:
      return {"bool"};
    case TypeKind::String:
      return {"string"};
    case TypeKind::Vector:
      return {"simd"};
    case TypeKind::Array:
      return {"array"};
    case TypeKind::Optional:
      return {"optional"};
    case TypeKind::Nominal:
      return nominalKindWords(nominalOf(program, type.nominal()));
    case TypeKind::Variable:
      return {"generic-parameter"};
    case TypeKind::Associated:
      return {"associated-type"};
    case TypeKind::Existential:
      return {"existential"};
    case TypeKind::Any:
      return {"any"};
    case TypeKind::Function:
      return {"plain-function", "function"};
    case TypeKind::Differentiable:
      return {"differentiable-function", "function"};
    case TypeKind::Inout:
      return {"inout"};
    case TypeKind::Excluded:
      return {"no-derivative"};
  }
  return {};
}

// What a value of the type is made of.
std::vector<Type> storedParts(const Program& program, const Type& type) {
  if (!type.is(TypeKind::Nominal)) return type.parts();
  std::vector<Type> parts;
  for (const Field& field : nominalOf(program, type.nominal()).fields) {
    parts.push_back(fieldType(program, type, field.id));
  }
  return parts;
}

bool isResilient(const Program& program, const Nominal& nominal) {
  return program.settings.evolution && isExported(program) && !nominal.frozen &&
         !isProtocol(nominal);
}

bool isReferenceCounted(const Program& program, const Type& type) {
  return type.is(TypeKind::Array) || type.is(TypeKind::String) || isFunction(type) ||
         isClass(program, type);
}

bool holdsReference(const Program& program, const Type& type) {
  return isReferenceCounted(program, type) ||
         std::ranges::any_of(storedParts(program, type),
                             [&](const Type& part) { return holdsReference(program, part); });
}

bool hasResilientTangent(const Program& program, const Type& type) {
  if (!type.is(TypeKind::Nominal) && !type.is(TypeKind::Tuple) && !type.is(TypeKind::Optional)) {
    return false;
  }
  if (type.is(TypeKind::Nominal)) {
    // A tangent that is written out is not frozen with its type.
    Nominal nominal = nominalOf(program, type.nominal());
    nominal.frozen &= nominal.tangent != Nominal::Tangent::Explicit;
    if (isResilient(program, nominal)) return true;
  }
  return std::ranges::any_of(storedParts(program, type),
                             [&](const Type& part) { return hasResilientTangent(program, part); });
}

// Whether some element, at any depth, has a derivative and another has none.
bool isMixedTuple(const Context& context, const Type& type) {
  return type.is(TypeKind::Tuple) && context.carries(type) &&
         std::ranges::any_of(type.parts(), [&](const Type& part) {
           return !context.carries(part) || isMixedTuple(context, part);
         });
}

std::size_t countResults(const Context& context, const Type& result) {
  if (!result.is(TypeKind::Tuple)) return context.carries(result) ? 1 : 0;
  std::size_t count = 0;
  for (const Type& part : result.parts()) count += countResults(context, part);
  return count;
}

bool isVariedBeyondWrt(const Cursor* child) {
  return child->is<Parameter>() && !child->get<Parameter>().wrt && child->activity.varied;
}

void sayOfUses(const Cursor& at, Words& words) {
  const auto used = [&](const auto& test) { return std::ranges::any_of(at.uses, test); };
  const auto captures = [&](const auto& test) { return std::ranges::any_of(at.captures, test); };
  say(words,
      {{at.differentiated, "differentiated"},
       {used([&](const Cursor* use) { return at.holds(*use); }), "recursive"},
       {used([](const Cursor* use) { return use->is<Call>(); }), "called"},
       {used([](const Cursor* use) { return use->is<Reference>(); }), "referenced"},
       {used([](const Cursor* use) { return use->parent->is<Probe>(); }), "probed"},
       {used([](const Cursor* use) { return use->isInlinable(); }), "used-in-inlinable"},
       {used([&](const Cursor* use) { return use->isInClient() != at.isInClient(); }) &&
            at.program->settings.layout != Settings::Layout::OneFile,
        "used-in-other-file"},
       {!at.captures.empty(), "captures"},
       {captures([](const Declared* each) { return each->activity.varied; }), "captures-varied"},
       {captures([](const Declared* each) { return each->place->is(Binding::Keyword::Var); }),
        "captures-var"}});
}

}  // namespace

bool isAddressOnly(const Cursor& at, const Type& type) {
  const Program& program = *at.program;
  if (type.is(TypeKind::Variable) || type.is(TypeKind::Associated) ||
      type.is(TypeKind::Existential) || type.is(TypeKind::Any)) {
    return true;
  }
  if (isReferenceCounted(program, type)) return false;
  if (type.is(TypeKind::Nominal) && isResilient(program, nominalOf(program, type.nominal()))) {
    const bool otherModule =
        at.isInClient() && program.settings.layout == Settings::Layout::TwoModules;
    if (otherModule || at.isInlinable()) return true;
  }
  return std::ranges::any_of(storedParts(program, type),
                             [&](const Type& part) { return isAddressOnly(at, part); });
}

Words typeWords(const Cursor& at, const Type& type) {
  const Program& program = *at.program;
  const Context context = at.context();
  Words words = typeKindWords(program, type);
  const bool addressOnly = isAddressOnly(at, type);
  const bool conforms = context.conforms(type);
  say(words,
      {{conforms, "differentiable"},
       {conforms && !context.conforms(type, Context::Within::Body), "attribute-where"},
       {!context.carries(type), "plain"},
       {!isConcrete(type), "generic"},
       {addressOnly, "address-only"},
       {!addressOnly && holdsReference(program, type), "reference-counted"},
       {program.settings.evolution && hasResilientTangent(program, type), "resilient-tangent"},
       {type.is(TypeKind::Optional) && type.inner().is(TypeKind::Optional), "nested-optional"},
       {isMixedTuple(context, type), "mixed-tuple"},
       {type.is(TypeKind::Tuple) &&
            std::ranges::count(type.parts(), TypeKind::Tuple, &Type::kind) > 0,
        "nested-tuple"}});
  if (type.is(TypeKind::Nominal)) {
    append(words, nominalWords(program, nominalOf(program, type.nominal())));
  } else if (type.is(TypeKind::Variable)) {
    append(words, genericWords(context.generic(type.generic())));
  } else if (isFunction(type)) {
    const auto count = [&](TypeKind kind) {
      return std::ranges::count(type.parameters(), kind, &Type::kind);
    };
    say(words, {{count(TypeKind::Inout) > 0, "inout"},
                {count(TypeKind::Excluded) > 0, "no-derivative"},
                {type.parameters().size() > 1, "several-parameters"},
                {count(TypeKind::Inout) + (isVoid(type.result()) ? 0 : 1) > 1, "several-results"}});
  }
  return words;
}

Words partWords(const Cursor& at, const Type& type) {
  Words words;
  for (const Type& each : storedParts(*at.program, type)) {
    const Type& part = bare(each);
    append(words, typeKindWords(*at.program, part));
    say(words, {{isMixedTuple(at.context(), part), "mixed-tuple"},
                {each.is(TypeKind::Inout), "inout"},
                {part.is(TypeKind::Optional) && !at.context().carries(part), "plain-optional"}});
    if (part.is(TypeKind::Variable))
      append(words, genericWords(at.context().generic(part.generic())));
    append(words, partWords(at, part));
  }
  return words;
}

Words functionWords(const Cursor& at) {
  using enum Function::Inlining;
  const Program& program = *at.program;
  const Context context = at.context();
  const auto& function = at.get<Function>();
  const bool registered = function.registration != Function::Registration::None;
  const bool implements = function.implements && !isSetter(function);
  const bool overrides = implements && isClass(program, function.host) &&
                         nominalOf(program, function.host.nominal()).base;
  const Function* setter = setterOf(program, function.id);
  std::size_t results = countResults(context, function.result);
  std::size_t wrt = 0;
  std::size_t wrtValues = 0;
  Words words;
  for (const Parameter& parameter : function.parameters) {
    const bool inout = parameter.passing == Passing::Inout;
    const bool carries = context.carries(parameter.type);
    results += inout && carries ? 1 : 0;
    wrt += parameter.wrt ? 1 : 0;
    wrtValues += parameter.wrt && !inout ? 1 : 0;
    say(words,
        {{inout, "inout"},
         {inout && !carries, "plain-inout"},
         {inout && hasSelf(function) && &parameter == function.parameters.data(), "mutating"},
         {parameter.passing == Passing::Owned, "owned"},
         {parameter.passing == Passing::Borrowing, "borrowing"},
         {parameter.passing == Passing::Consuming, "consuming"},
         {parameter.passing == Passing::Variadic, "variadic"},
         {parameter.passing == Passing::NonEscaping, "non-escaping"},
         {parameter.fallback.has_value(), "default-argument"},
         {!parameter.wrt && context.conforms(parameter.type) && (function.attribute || registered),
          "wrt-subset"}});
  }
  for (const Generic& generic : function.generics) {
    append(words, genericWords(generic));
    say(words, {{generic.origin == Generic::Origin::Own, "own-generics"}});
  }
  say(words,
      {{!function.generics.empty(), "generic"},
       {function.generics.size() > 1, "several-generics"},
       {isMember(function.role), "member-function"},
       {results > 1, "several-results"},
       {function.parameters.size() > 1, "several-parameters"},
       {function.parameters.size() >= fewestOfMany, "many-parameters"},
       {hasSelf(function) && function.parameters[0].wrt, "wrt-self"},
       {wrt > 1, "several-wrt"},
       {wrtValues > 1, "several-wrt-values"},
       {std::ranges::any_of(at.children, isVariedBeyondWrt), "varied-beyond-wrt"},
       {function.attribute, "attribute"},
       {function.secondAttribute, "second-attribute"},
       {registered, "registered"},
       {function.registration == Function::Registration::Opaque, "opaque"},
       {function.async, "async"},
       {isFailable(function), "failable"},
       {function.retroactive, "retroactive"},
       {function.effect != Function::Effect::None, "throws"},
       {function.effect == Function::Effect::TypedThrows, "typed-throws"},
       {function.inlining == Inlinable, "inlinable"},
       {function.inlining == AlwaysEmit, "always-emit"},
       {function.inlining == Transparent, "transparent"},
       {function.inlining == Never, "never-inline"},
       {at.isInlinable(), "serialized"},
       {isMember(function.role) && function.placement != Placement::Requirement &&
            !isInBody(program, function),
        "extension"},
       {function.placement == Placement::Requirement, "requirement"},
       {function.placement == Placement::Requirement && !function.body.empty(), "default-witness"},
       {function.placement == Placement::Client, "client"},
       {implements && !overrides, "witness"},
       {overrides, "override"},
       {isDispatched(program, function), "dispatched"},
       {setter != nullptr, "settable"},
       {setter != nullptr && setter->role == Role::Modify, "modify-accessor"},
       {function.yields, "read-accessor"}});
  sayOfUses(at, words);
  return words;
}

Words parameterWords(const Cursor& at) {
  const auto& parameter = at.get<Parameter>();
  Words words;
  say(words, {{at.position == 0 && hasSelf(at.parent->get<Function>()), "self"},
              {parameter.wrt, "wrt"},
              {parameter.passing == Passing::Inout, "inout"},
              {parameter.passing == Passing::Owned, "owned"},
              {parameter.passing == Passing::Borrowing, "borrowing"},
              {parameter.passing == Passing::Consuming, "consuming"},
              {parameter.passing == Passing::Variadic, "variadic"},
              {parameter.passing == Passing::NonEscaping, "non-escaping"},
              {parameter.fallback.has_value(), "default-argument"}});
  return words;
}

Words genericWords(const Generic& generic) {
  Words words;
  say(words, {{generic.origin == Generic::Origin::Host, "host-generic"},
              {generic.bound == Generic::Bound::Attribute, "attribute-where"},
              {generic.protocol.has_value(), "protocol-bound"},
              {generic.pin == Generic::Pin::OwnTangent, "own-tangent"},
              {generic.pin == Generic::Pin::Tangent, "concrete-tangent"},
              {generic.pin == Generic::Pin::SameType, "same-type"},
              {generic.item != Generic::Item::Free, "associated-where"},
              {generic.item == Generic::Item::SameType || generic.item == Generic::Item::Primary,
               "concrete-associated-type"}});
  return words;
}

Words nominalWords(const Program& program, const Nominal& nominal) {
  using enum Nominal::Tangent;
  const auto stores = [&](Field::Storage storage) {
    return std::ranges::count(nominal.fields, storage, &Field::storage) > 0;
  };
  const bool hasFields = !isProtocol(nominal) && nominal.kind != Nominal::Kind::Enum;
  Words words;
  say(words,
      {{nominal.generic.has_value(), "generic-type"},
       {nominal.conditional, "conditional"},
       {nominal.base.has_value(), "subclass"},
       {std::ranges::count(program.nominals, std::optional(nominal.id), &Nominal::base) > 0,
        "superclass"},
       {nominal.tangent == Itself, "own-tangent"},
       {nominal.tangent == Explicit, "explicit-tangent"},
       {nominal.tangent == Alias, "alias-tangent"},
       {nominal.tangentExtension != Nominal::TangentExtension::None, "tangent-extension"},
       {nominal.tangentExtension == Nominal::TangentExtension::Conformance, "tangent-conformance"},
       {hasFields && hasExplicitInit(program, nominal), "explicit-init"},
       {nominal.frozen, "frozen"},
       {isResilient(program, nominal), "resilient"},
       {nominal.associated, "with-associated-type"},
       {nominal.fields.size() >= fewestOfMany, "many-fields"},
       {std::ranges::any_of(nominal.fields, &Field::noDerivative), "no-derivative-field"},
       {stores(Field::Storage::Observed), "observed-field"},
       {stores(Field::Storage::Wrapped), "wrapped-field"}});
  return words;
}

Words fieldWords(const Nominal& owner, const Field& field) {
  const auto at = owner.fields.begin() + static_cast<std::ptrdiff_t>(positionOf(owner, field.id));
  Words words;
  say(words,
      {{field.noDerivative, "no-derivative"},
       {owner.base.has_value(), "of-subclass"},
       {field.storage == Field::Storage::Observed, "observed"},
       {field.storage == Field::Storage::Wrapped, "wrapped"},
       {std::ranges::any_of(owner.fields.begin(), at, &Field::noDerivative), "after-no-derivative"},
       {!std::ranges::all_of(at + 1, owner.fields.end(), &Field::noDerivative),
        "before-differentiable"}});
  return words;
}

Words buildWords(const Program& program) {
  const Settings& settings = program.settings;
  Words words;
  say(words, {{settings.optimization != Settings::Optimization::None, "optimized"},
              {settings.optimization == Settings::Optimization::Size, "optimized-for-size"},
              {settings.layout == Settings::Layout::TwoFiles, "two-files"},
              {settings.layout == Settings::Layout::TwoModules, "two-modules"},
              {settings.debugInfo, "debug-info"},
              {settings.swift6, "swift-6"},
              {settings.evolution, "library-evolution"},
              {settings.skipBodies, "skip-bodies"},
              {settings.verify, "verify-sil"},
              {settings.wholeModule, "whole-module"},
              {settings.testing, "enable-testing"},
              {settings.importing == Settings::Import::Interface, "interface-import"},
              {settings.importing == Settings::Import::Merged, "merge-modules"},
              {settings.validateTbd, "validate-tbd"},
              {settings.forwardMode, "forward-mode"},

              {isExported(program), "exported"},
              {program.access == Program::Access::Public, "public"},
              {program.access == Program::Access::UsableFromInline, "usable-from-inline"},
              {program.access == Program::Access::FilePrivate, "fileprivate"}});
  return words;
}

}  // namespace wrtcheck::generators::rewrites
