#include <utility>

#include "generators/signature/grammar/build.h"
#include "generators/signature/grammar/members.h"
#include "generators/signature/grammar/topics.h"

// The topics in which one declaration stands for another: overrides and witnesses.
namespace wrtcheck::generators {

using namespace ast;

namespace {

void mostlyAvoidMistakes(Context& context) {
  if (context.chance(context.policy.careful)) context.avoid(Feature::SignatureMistakes);
}

template <class Change>
void eachAttributeList(Decl& decl, const Change& change) {
  change(decl.attributes);
  if (auto* accessors = accessorsOf(decl)) {
    for (Accessor& accessor : *accessors) change(accessor.attributes);
  }
}

// A copy of `member` whose attributes may or may not cover the original's.
Decl restate(Context& context, Member member) {
  const Restatement restatement = context.pick(context.policy.inheritance.restatements);
  if (restatement == Restatement::Same) return std::move(member.decl);
  eachAttributeList(member.decl, [](std::vector<Attribute>& list) { list.clear(); });
  if (restatement == Restatement::Inferred) {
    member.decl.attributes = {DifferentiableAttribute{.where = member.scope.assumed}};
  }
  if (restatement == Restatement::Fresh) addAttributes(context, member);
  return std::move(member.decl);
}

Decl withoutBodies(Decl decl) {
  if (auto* function = decl.as<FunctionDecl>()) function->body.reset();
  if (auto* initializer = decl.as<InitializerDecl>()) initializer->body.reset();
  if (auto* accessors = accessorsOf(decl)) {
    for (Accessor& accessor : *accessors) accessor.body.reset();
  }
  return decl;
}

// A protocol with one requirement under test, which `member` repeats with its bodies.
struct Protocol {
  Decl decl;
  Member member;
  bool hasAssociatedType;
};

struct ProtocolNeeds {
  bool forClass = false;  // A class cannot write `Self` in a parameter, nor satisfy every `init`.
  bool mayRefine = true;
  bool exported = false;
};

Protocol drawProtocol(Context& context, const ProtocolNeeds& needs) {
  const InheritancePolicy& policy = context.policy.inheritance;
  const bool refines = needs.mayRefine && context.chance(policy.conformingBase);
  const bool associated = !needs.forClass && context.chance(policy.associatedType);
  Host host{.kind = NominalKind::Protocol,
            .standing = refines ? Standing::Conforming : Standing::Plain,
            .scope = {.isGeneric = true,
                      .mayAssume = context.allows(Feature::SignatureMistakes),
                      .exported = needs.exported}};
  if (refines && !needs.forClass)
    host.scope.variables.push_back({SelfType{}, Certainty::Assumed, true});

  std::vector<Decl> members;
  if (associated) {
    members.push_back(
        {std::string(supportAssociatedType), AssociatedTypeDecl{{Library::Differentiable}}});
    host.scope.variables.push_back(
        {memberOf(SelfType{}, supportAssociatedType), Certainty::Proven, true});
  }
  const MemberKind kind = context.pick(policy.required, [&](MemberKind each) {
    return each != MemberKind::Initializer || !needs.forClass;
  });
  Member member = drawMember(context, host, kind, Role::Restated);
  addAttributes(context, member);
  members.push_back(withoutBodies(member.decl));

  std::vector<Type> inherited;
  if (refines) inherited = {Library::Differentiable};
  return {nominalDecl("Base", NominalKind::Protocol, std::move(inherited), std::move(members)),
          std::move(member), associated};
}

Decl drawWitness(Context& context, const Protocol& protocol, Nominal conformer, bool inBody) {
  const InheritancePolicy& policy = context.policy.inheritance;
  Member member = protocol.member;
  if (member.draft.self)
    member.draft.self = isPlain(conformer) ? Standing::Plain : Standing::Conforming;
  member.scope.isGeneric = !member.scope.generics.parameters.empty();
  Decl witness = restate(context, std::move(member));

  SelfAccess& selfAccess = witness.modifiers.selfAccess;
  if (selfAccess == SelfAccess::Mutating &&
      (kindOf(conformer) == NominalKind::Class || context.chance(policy.nonmutatingWitness))) {
    selfAccess = SelfAccess::Default;
  }
  auto* property = witness.as<VariableDecl>();
  const auto isSelf = [](const Type& type) { return type.as<SelfType>() != nullptr; };
  if (property != nullptr && inBody && conformer == Nominal::Struct &&
      witness.modifiers.membership == Membership::Instance && !contains(*property->type, isSelf) &&
      context.chance(policy.storedWitness)) {
    property->accessors.clear();
  }
  return witness;
}

// The conforming type, and the extensions that hold its conformance or its witness.
std::vector<Decl> drawConformer(Context& context, const Protocol& protocol, Nominal conformer,
                                WitnessPlace where, Access access) {
  const bool witnessInBody =
      where == WitnessPlace::TypeBody || where == WitnessPlace::BeforeConformance;
  const bool conformsInBody =
      where != WitnessPlace::Extension && where != WitnessPlace::BeforeConformance;
  const Type base = named(protocol.decl.name);
  const Type host = named("Host");
  Decl witness = where == WitnessPlace::ProtocolExtension
                     ? restate(context, protocol.member)
                     : drawWitness(context, protocol, conformer, witnessInBody);
  witness.modifiers.access = access;

  std::vector<Decl> declarations = context.support.unshared({conformer}, "Host");
  declarations.front().modifiers.access = access;
  NominalDecl& nominal = *declarations.front().as<NominalDecl>();
  if (protocol.hasAssociatedType) {
    nominal.members.push_back({std::string(supportAssociatedType),
                               TypeAliasDecl{Library::Float},
                               {},
                               {.access = access}});
  }
  if (conformsInBody) nominal.inherited.push_back(base);
  if (witnessInBody) nominal.members.push_back(witness);

  if (where == WitnessPlace::TypeBody) return declarations;
  Decl extension = extensionDecl(where == WitnessPlace::ProtocolExtension ? base : host, {});
  if (!conformsInBody) extension.as<ExtensionDecl>()->inherited = {base};
  if (!witnessInBody) *membersOf(extension) = {std::move(witness)};
  declarations.push_back(std::move(extension));
  return declarations;
}

}  // namespace

std::vector<Decl> drawOverride(Context& context) {
  mostlyAvoidMistakes(context);
  const InheritancePolicy& policy = context.policy.inheritance;
  const Heir heir = context.pick(policy.heirs);
  if (heir == Heir::RefiningProtocol) {
    const Protocol base = drawProtocol(context, {});
    return {base.decl, nominalDecl("Derived", NominalKind::Protocol, {named(base.decl.name)},
                                   {withoutBodies(restate(context, base.member))})};
  }

  const bool conforms = context.chance(policy.conformingBase);
  Host host{.kind = NominalKind::Class,
            .standing = conforms ? Standing::Conforming : Standing::Plain,
            .recipe = Recipe{conforms ? Nominal::Class : Nominal::PlainClass},
            .inBody = true};
  Member member = drawMember(context, host, context.pick(policy.overridden), Role::Restated);
  addAttributes(context, member);
  std::vector<Decl> declarations = place(context, host, {member.decl});
  if (heir == Heir::Grandchild) {
    declarations.push_back(
        nominalDecl("Middle", NominalKind::Class, {named(declarations.back().name)}));
  }
  member.decl.modifiers.isOverride = true;
  declarations.push_back(nominalDecl("Derived", NominalKind::Class,
                                     {named(declarations.back().name)},
                                     {restate(context, member)}));
  return declarations;
}

std::vector<Decl> drawRequirement(Context& context) {
  const InheritancePolicy& policy = context.policy.inheritance;
  const WitnessPlace where = context.pick(policy.witnessPlaces);
  if (where == WitnessPlace::Nowhere) return {drawProtocol(context, {}).decl};

  mostlyAvoidMistakes(context);
  const Nominal conformer = context.pick(policy.conformers);
  const bool exported = context.chance(policy.exported);
  Protocol protocol = drawProtocol(
      context, {kindOf(conformer) == NominalKind::Class, !isPlain(conformer), exported});
  const Access access = exported ? Access::Public : Access::Default;
  protocol.decl.modifiers.access = access;
  std::vector<Decl> declarations = drawConformer(context, protocol, conformer, where, access);
  declarations.insert(declarations.begin(), std::move(protocol.decl));
  return declarations;
}

}  // namespace wrtcheck::generators
