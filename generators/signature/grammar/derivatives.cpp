#include <algorithm>
#include <utility>

#include "generators/signature/grammar/build.h"
#include "generators/signature/grammar/linear_maps.h"
#include "generators/signature/grammar/members.h"
#include "generators/signature/grammar/topics.h"

// The topic of `@derivative`: a sound original, its derivative, and at most one mistake.
namespace wrtcheck::generators {

using namespace ast;

namespace {

using Mistake = DerivativeMistake;

struct Original {
  std::optional<Host> host;
  Member member;
  OriginalName name;
  Differentiated function;
};

Member drawOriginalMember(Context& context, std::optional<Host>& host) {
  const std::optional<MemberKind> kind = context.pick(context.policy.registrations.originals);
  if (!kind) return drawFreeFunction(context, {}, Role::Original);
  host = drawHost(context, {.shared = true});
  return drawMember(context, *host, *kind, Role::Original);
}

void drawSpelling(Context& context, Original& original) {
  const RegistrationPolicy& policy = context.policy.registrations;
  const Signature* signature = signatureOf(original.member.decl);
  if (signature != nullptr && !signature->parameters.empty() && context.chance(policy.withLabels)) {
    original.name.labels.emplace();
    for (const Parameter& each : signature->parameters) original.name.labels->push_back(each.label);
  }
  const std::optional<Host>& host = original.host;
  // Swift cannot parse a base together with an accessor.
  if (host && host->recipe && !isGeneric(host->recipe->nominal) && !original.name.accessor &&
      context.chance(policy.withBase)) {
    original.name.base = original.function.self;
  }
}

Original drawOriginal(Context& context) {
  const RegistrationPolicy& policy = context.policy.registrations;
  std::optional<Host> host;
  Member member = drawOriginalMember(context, host);
  if (context.chance(policy.attributedOriginal)) addAttributes(context, member);
  Original original{host, member, {member.decl.name}, {member.draft}};
  const Decl& decl = original.member.decl;
  Differentiated& function = original.function;
  function.mutatesSelf = decl.modifiers.selfAccess == SelfAccess::Mutating;
  if (host) function.self = sharedType(context, *host);

  if (const auto* initializer = decl.as<InitializerDecl>()) {
    function.draft.signature.result =
        initializer->failable ? optionalOf(function.self) : function.self;
    function.resultConforms = host->standing == Standing::Conforming;
  }
  if (findAccessor(decl, AccessorKind::Set) != nullptr && context.chance(policy.setter)) {
    original.name.accessor = AccessorKind::Set;
    function.draft = setterOf(member.draft);
    function.mutatesSelf = !host->isReference() && function.draft.self;
  }
  Draft& draft = function.draft;
  for (std::size_t i = 0; i < draft.standings.size() && accessorsOf(decl) != nullptr; ++i) {
    ParameterType& type = draft.signature.parameters.at(i).type;
    if (!std::exchange(type.variadic, false)) continue;
    type.type = arrayOf(type.type);
    // A tuple has a tangent, but an array of tuples has none.
    if (draft.standings[i] == Standing::Tuple) draft.standings[i] = Standing::Plain;
  }
  drawSpelling(context, original);
  return original;
}

bool fits(const Original& original, Mistake mistake) {
  const Decl& decl = original.member.decl;
  const std::optional<Host>& host = original.host;
  const bool isFunction = decl.as<FunctionDecl>() != nullptr;
  const bool isInstance = original.function.draft.self.has_value();
  const auto& parameters = original.function.draft.signature.parameters;
  // If no declared original matches, one that the case cannot see still might.
  const bool seesAll = (!host || host->recipe) && decl.as<InitializerDecl>() == nullptr;
  switch (mistake) {
    case Mistake::UnknownOriginal:
      return seesAll && isFunction;
    case Mistake::OtherParameter:
      return seesAll;
    case Mistake::OtherMutation:
      return seesAll && isInstance && !host->isReference();
    case Mistake::Ambiguous:
      return isFunction && !parameters.empty() && !original.name.labels;
    case Mistake::Requirement:
      return !host && decl.modifiers.access == Access::Default && decl.attributes.empty();
    case Mistake::StoredProperty:
      return decl.as<VariableDecl>() != nullptr && isInstance && !original.name.accessor &&
             host->recipe && host->recipe->nominal <= Nominal::FinalClass;
    case Mistake::Coroutine:
      return accessorsOf(decl) != nullptr;
    case Mistake::OtherMembership:
      return host && host->kind != NominalKind::Actor;
    case Mistake::PlainResult:
      return isFunction;
    default:
      return true;
  }
}

// The mistakes that are about what is differentiated. Returns any further declaration.
std::optional<Decl> spoilOriginal(Context& context, Original& original, Mistake mistake) {
  Decl& decl = original.member.decl;
  Type& result = original.function.draft.signature.result;
  if (mistake == Mistake::UnknownOriginal) original.name.name = "missing";
  if (mistake == Mistake::Coroutine)
    original.name = {decl.name, {}, original.name.labels, AccessorKind::Modify};
  if (mistake == Mistake::StoredProperty) {
    original.name.name = "value";
    result = Library::Float;
  }
  if (mistake == Mistake::PlainResult) {
    Draft draft = original.member.draft;
    result = draft.signature.result = Library::Int;
    closeGenerics(original.member.scope, draft);
    decl.node = functionDecl(context, decl.name, draft.signature).node;
    original.function.draft = draft;
    original.function.resultConforms = false;
    original.name.labels.reset();
  }
  if (mistake != Mistake::Ambiguous) return std::nullopt;
  Decl twin = decl;
  signatureOf(twin)->parameters.front().label = "other";
  return twin;
}

void spoilMap(Context& context, FunctionType& map, Mistake mistake) {
  std::vector<Type> outputs =
      map.result.as<TupleType>() != nullptr ? children(map.result) : std::vector{map.result};
  if (mistake == Mistake::MissingTangent) {
    if (outputs.size() > 1) {
      outputs.pop_back();
    } else if (!map.parameters.empty()) {
      map.parameters.pop_back();
    }
  } else if (mistake == Mistake::ExtraTangent) {
    outputs.emplace_back(Library::Float);
  } else if (mistake == Mistake::ReversedTangents) {
    std::reverse(outputs.begin(), outputs.end());
    std::reverse(map.parameters.begin(), map.parameters.end());
  } else if (mistake == Mistake::MapModifier) {
    map.sendable = context.below(2) == 0;
    if (!map.sendable) map.effects.throwing = Throwing::Throws;
  } else {
    return;
  }
  map.result = tupleOf(outputs);
}

Type derivativeResult(Context& context, const Differentiated& function, MapKind kind,
                      Mistake mistake) {
  const MapKind other = kind == MapKind::Pullback ? MapKind::Differential : MapKind::Pullback;
  FunctionType map =
      guessLinearMap(context.support, function, mistake == Mistake::OtherMap ? other : kind);
  spoilMap(context, map, mistake);
  TupleType pair{{{function.draft.signature.result, "value"},
                  {map, kind == MapKind::Pullback ? "pullback" : "differential"}}};
  if (mistake == Mistake::NotAPair) pair.elements.push_back({Library::Int, "count"});
  if (mistake == Mistake::ValueLabel) pair.elements.front().label = "result";
  if (mistake == Mistake::MapLabel) pair.elements.back().label = "gradient";
  return pair;
}

Modifiers derivativeModifiers(const Original& original, Mistake mistake) {
  const Access access = original.member.decl.modifiers.access;
  Modifiers modifiers{.access = access};
  if (mistake == Mistake::OtherAccess) {
    modifiers.access = access == Access::Public || access == Access::FilePrivate
                           ? Access::Default
                           : Access::FilePrivate;
  }
  if (!original.host) return modifiers;
  const bool isStatic = !original.function.draft.self;
  if (isStatic != (mistake == Mistake::OtherMembership)) {
    modifiers.membership = Membership::Static;
  } else if (original.function.mutatesSelf != (mistake == Mistake::OtherMutation)) {
    modifiers.selfAccess = SelfAccess::Mutating;
  }
  return modifiers;
}

Decl derivativeOf(Context& context, const Original& original, MapKind kind, Mistake mistake) {
  Signature signature = original.function.draft.signature;
  for (Parameter& parameter : signature.parameters) parameter.defaultValue.reset();
  // What an attribute would assume, a derivative requires.
  const std::vector<Requirement>& assumed = original.member.scope.assumed;
  signature.generics.where.insert(signature.generics.where.end(), assumed.begin(), assumed.end());
  signature.result = derivativeResult(context, original.function, kind, mistake);
  if (mistake == Mistake::OtherParameter)
    signature.parameters.push_back(labelled("count", Library::Int));
  if (mistake == Mistake::OtherEffects) {
    signature.effects =
        signature.effects == Effects{} ? Effects{.throwing = Throwing::Throws} : Effects{};
  }
  Decl derivative = functionDecl(context, kind == MapKind::Pullback ? "vjp" : "jvp", signature);
  derivative.modifiers = derivativeModifiers(original, mistake);
  return derivative;
}

// Chooses the inputs, and returns the clause that says so. Empty if they are left to inference.
std::vector<WrtEntry> drawInputs(Context& context, Differentiated& function) {
  const Draft& draft = function.draft;
  if (context.chance(context.policy.attributes.explicitWrt)) {
    function.wrt = drawSelection(context, draft);
    return drawWrt(context, draft, function.wrt);
  }
  function.wrt.self = draft.self == Standing::Conforming;
  for (std::uint32_t i = 0; i < draft.standings.size(); ++i) {
    if (draft.standings[i] == Standing::Conforming) function.wrt.parameters.push_back(i);
  }
  return {};
}

// The original as a requirement, and its derivatives in an extension of the protocol.
std::vector<Decl> placeInProtocol(Decl original, std::vector<Decl> derivatives) {
  original.as<FunctionDecl>()->body.reset();
  for (Parameter& each : signatureOf(original)->parameters) each.defaultValue.reset();
  return {nominalDecl("Base", NominalKind::Protocol, {}, {std::move(original)}),
          extensionDecl(named("Base"), std::move(derivatives))};
}

}  // namespace

std::vector<Decl> drawDerivative(Context& context) {
  // Tangents can only be spelled where the grammar is sure that types conform.
  context.avoid(Feature::SignatureMistakes);
  const RegistrationPolicy& policy = context.policy.registrations;
  Original original = drawOriginal(context);
  const Mistake mistake =
      context.pick(policy.mistakes, [&](Mistake each) { return fits(original, each); });
  const std::optional<Decl> twin = spoilOriginal(context, original, mistake);
  const RegistrationAttribute attribute{RegistrationAttribute::Kind::Derivative, original.name,
                                        drawInputs(context, original.function)};

  std::vector<MapKind> kinds{MapKind::Pullback, MapKind::Differential};
  if (!context.chance(policy.bothMaps))
    kinds = {kinds[context.chance(policy.differential) ? 1 : 0]};
  std::vector<Decl> members;
  for (const MapKind kind : kinds) {
    members.push_back(derivativeOf(context, original, kind, mistake));
    members.back().attributes = {attribute};
  }
  if (mistake == Mistake::Duplicate) {
    members.push_back(members.back());
    members.back().name += "Again";
  }

  if (mistake == Mistake::Requirement)
    return placeInProtocol(original.member.decl, std::move(members));
  if (twin) members.insert(members.begin(), *twin);
  if (mistake != Mistake::StoredProperty) members.insert(members.begin(), original.member.decl);
  return original.host ? place(context, *original.host, std::move(members)) : members;
}

}  // namespace wrtcheck::generators
