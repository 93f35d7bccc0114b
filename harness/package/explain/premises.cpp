#include "harness/package/explain/premises.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "harness/package/explain/wording.h"
#include "model/signature/relatives.h"
#include "model/syntax/printer.h"
#include "oracles/reference/conformance.h"
#include "oracles/reference/generic_signature.h"
#include "oracles/reference/standard_library.h"

namespace wrtcheck::harness {
namespace {

using ast::DeclRef;
using ast::Library;
using ast::Type;
using reference::Undecidable;

void addWithParts(const DeclRef& ref, std::vector<DeclRef>& all) {
  all.push_back(ref);
  const auto addLocals = [&](const ast::Body& body) {
    for (const ast::Statement& statement : body.statements) {
      if (const auto* local = std::get_if<ast::Decl>(&statement.node))
        addWithParts(ref.child(*local), all);
    }
  };
  if (const auto* members = membersOf(ref.decl())) {
    for (const ast::Decl& member : *members) addWithParts(ref.child(member), all);
  }
  if (const ast::Body* body = bodyOf(ref.decl())) addLocals(*body);
}

ExplainedSite entryAt(ExplainedSite::Kind kind, const DeclRef& ref, std::string subject) {
  const ast::Origin origin = ref.decl().origin;
  ExplainedSite site{kind,
                     {ref.file->name, origin.line, origin.column},
                     ref.decl().name,
                     qualifiedName(ref),
                     std::move(subject),
                     ast::Illegal{}};
  site.lastLine = origin.line;
  return site;
}

struct ConformanceFault {
  std::string cause;
  bool inTangent;  // The type is left without one.
};

bool takesOffset(const reference::Environment& environment, const DeclRef& member,
                 const Type& tangent) {
  if (fullName(member.decl()) != "move(by:)") return false;
  const ast::Lookup& lookup = environment.lookup();
  // In a protocol or a superclass, it is written in other terms.
  if (lookup.selfType(member).value_or(Type()).as<ast::GenericParameterType>() != nullptr ||
      lookup.nominalKind(lookup.declaredType(member.parent())) == ast::NominalKind::Class) {
    return true;
  }
  const Type offset = lookup.canonical(signatureOf(member.decl())->parameters[0].type.type, member);
  return environment.satisfies(reference::sameType(offset, tangent));
}

// Source: the protocol Differentiable, and DerivedConformance::canDeriveDifferentiable. Throws
// Undecidable.
std::optional<ConformanceFault> faultOfConformance(const ast::Lookup& lookup, const DeclRef& body) {
  const Type type = lookup.declaredType(body);
  const std::vector<DeclRef> moves = visibleMembers(lookup, type, "move");
  if (lookup.members(type, ast::tangentVector).empty()) {
    const DeclRef* declaration = lookup.declaration(type);
    const bool isEnum = lookup.nominalKind(type) == ast::NominalKind::Enum;
    if (declaration != nullptr && declaration->file == body.file && !isEnum) return std::nullopt;
    if (!moves.empty() || !reachableProtocols(lookup, type).empty() || !isEnum ||
        hasHiddenMembers(lookup, type)) {
      throw Undecidable(
          "its 'TangentVector' is not written, and is not one that Swift plainly derives");
    }
    return ConformanceFault{"Swift derives no 'TangentVector' for an enum", true};
  }
  const reference::Environment environment = reference::environmentOf(lookup, body);
  const Type tangent = environment.reduce(reference::tangentMember(type));
  const std::string name = "its 'TangentVector', '" + syntax::print(tangent) + "', ";
  for (const Library protocol : {Library::AdditiveArithmetic, Library::Differentiable}) {
    if (!environment.conforms(tangent, protocol))
      return ConformanceFault{fmt::format("{}does not conform to '{}'", name, ast::name(protocol)),
                              true};
  }
  if (!environment.satisfies(reference::sameType(reference::tangentMember(tangent), tangent)))
    return ConformanceFault{name + "is not its own 'TangentVector'", false};
  // The library moves a type that is its own tangent by adding.
  if (environment.satisfies(reference::sameType(type, tangent)) ||
      std::ranges::any_of(
          moves, [&](const DeclRef& each) { return takesOffset(environment, each, tangent); })) {
    return std::nullopt;
  }
  if (!moves.empty() || hasHiddenMembers(lookup, type))
    throw Undecidable("no 'move(by:)' plainly takes its 'TangentVector'");
  return ConformanceFault{"it has a written 'TangentVector', but no 'move(by:)'", false};
}

bool statesDifferentiable(const ast::Lookup& lookup, const DeclRef& body) {
  const Type type = lookup.declaredType(body);
  if (lookup.nominalKind(type) == ast::NominalKind::Protocol) return false;
  const auto leadsThere = [&](const Type& entry) {
    return std::ranges::count(reference::impliedConstraints(lookup, entry),
                              Type(Library::Differentiable)) > 0;
  };
  if (std::ranges::none_of(lookup.inherited(body), leadsThere)) return false;
  // A local type derives its conformance like any other, and has no name to look its members up by.
  if (type.as<ast::UnknownType>() != nullptr)
    return body.decl().as<ast::ExtensionDecl>() != nullptr;
  if (const auto superclass = lookup.superclass(type);
      superclass && reference::findConformance(lookup, *superclass, Library::Differentiable)) {
    return false;
  }
  const auto conformance = reference::findConformance(lookup, type, Library::Differentiable);
  return conformance && conformance->body == body;
}

bool mentionsAny(const ast::Lookup& lookup, const ast::Site& site,
                 const std::set<std::string>& keys) {
  const auto mentions = [&](const Type& written) {
    return contains(lookup.canonical(written, site.place),
                    [&](const Type& part) { return keys.contains(lookupKey(part)); });
  };
  if (const auto* type = site.as<ast::TypeSite>()) return mentions(type->type);
  if (site.place.owner() != nullptr && mentions(ast::SelfType{})) return true;
  if (const auto* variable = site.place.decl().as<ast::VariableDecl>())
    return mentions(variable->type.value_or(Type()));
  const ast::Signature* signature = signatureOf(site.place.decl());
  return signature != nullptr &&
         (mentions(signature->result) ||
          std::ranges::any_of(signature->parameters, [&](const ast::Parameter& each) {
            return mentions(each.type.type);
          }));
}

void takeBack(ExplainedSite& site, std::string reason) {
  site.outcome = ast::Undecided{std::move(reason)};
  site.principle.clear();
  site.functions.clear();
}

void checkConformances(const ParsedModule& module, const std::vector<DeclRef>& declarations,
                       std::vector<ExplainedSite>& sites) {
  const ast::Lookup& lookup = module.subject.lookup;
  std::set<std::string> withoutTangent;
  for (const DeclRef& body : declarations) {
    if (membersOf(body.decl()) == nullptr || inheritedOf(body.decl())->empty()) continue;
    ExplainedSite site =
        entryAt(ExplainedSite::Kind::Conformance, body, "conformance to Differentiable");
    try {
      const auto fault =
          statesDifferentiable(lookup, body) ? faultOfConformance(lookup, body) : std::nullopt;
      if (!fault) continue;
      site.otherError = {std::string(name(ast::Diagnostic::type_does_not_conform)),
                         fmt::format("'{}' does not conform to 'Differentiable': {}",
                                     site.qualifiedName, fault->cause)};
      if (fault->inTangent) withoutTangent.insert(lookupKey(lookup.declaredType(body)));
    } catch (const Undecidable& undecidable) {
      site.outcome = ast::Undecided{undecidable.what()};
    }
    sites.push_back(std::move(site));
  }
  for (std::size_t i = 0; i < module.subject.sites.size() && !withoutTangent.empty(); ++i) {
    if (std::holds_alternative<ast::Legal>(sites[i].outcome) && sites[i].isWritten() &&
        mentionsAny(lookup, module.subject.sites[i], withoutTangent)) {
      takeBack(sites[i], "it mentions a type whose conformance to Differentiable is illegal");
    }
  }
}

// On a declaration's own parameter the attribute means nothing, but it still has to be known.
void checkIgnoredAttributes(const ast::Lookup& lookup, const std::vector<DeclRef>& declarations,
                            std::vector<ExplainedSite>& sites) {
  for (const DeclRef& ref : declarations) {
    const ast::Signature* signature = signatureOf(ref.decl());
    const ast::ModuleNames& imports = lookup.imports(*ref.file);
    if (signature == nullptr || imports.contains(ast::differentiationModule)) continue;
    for (const ast::Parameter& parameter : signature->parameters) {
      if (!parameter.type.noDerivative) continue;
      ExplainedSite& site = sites.emplace_back(
          entryAt(ExplainedSite::Kind::Type, ref, syntax::print(parameter.type)));
      site.outcome = ast::Illegal{
          {{ast::Rule::NeedsImport,
            ast::Diagnostic::differentiable_programming_attr_used_without_required_module}}};
      if (const auto unseen = lookup.firstUnseen(imports))
        site.outcome = ast::Undecided{"'" + *unseen + "' may export _Differentiation"};
    }
  }
}

bool isEmittedIntoClient(const ast::Decl& decl, std::optional<ast::AccessorKind> kind) {
  const ast::Accessor* accessor = findAccessor(decl, kind.value_or(ast::AccessorKind::Get));
  return has(decl.attributes, ast::PlainAttribute::AlwaysEmitIntoClient) ||
         (accessor != nullptr &&
          has(accessor->attributes, ast::PlainAttribute::AlwaysEmitIntoClient));
}

// Swift 6.3 has added this rule, so it is neither one of the language nor a quirk of a release.
void checkEmission(const ast::Subject& subject, std::vector<ExplainedSite>& sites) {
  for (std::size_t i = 0; i < subject.sites.size(); ++i) {
    if (sites[i].kind != ExplainedSite::Kind::Derivative || sites[i].functions.empty()) continue;
    const ast::Site& site = subject.sites[i];
    const auto& node = std::get<ast::RegistrationSite>(site.node);
    const std::optional<ast::AccessorKind> accessor = node.attribute->original.accessor;
    const bool own = isEmittedIntoClient(site.place.decl(), {});
    const ast::DeclRef original = relatedDeclarations(site, sites[i].outcome).at(0);
    if (isEmittedIntoClient(original.decl(), accessor) == own) continue;
    takeBack(sites[i], "");
    sites[i].outcome = ast::Illegal{};
    sites[i].otherError = {"derivative_attr_always_emit_into_client_mismatch",
                           "from Swift 6.3 on, an original and its derivative are both "
                           "'@_alwaysEmitIntoClient', or neither is"};
  }
}

}  // namespace

std::vector<DeclRef> ParsedModule::declarations() const {
  std::vector<DeclRef> all;
  for (const ast::SourceFile& file : tree().files) {
    for (const ast::Decl& decl : file.declarations) addWithParts({&file, {&decl}}, all);
  }
  return all;
}

void checkPremises(const ParsedModule& module, const ExplainOptions& options,
                   std::vector<ExplainedSite>& sites) {
  const std::vector<DeclRef> declarations = module.declarations();
  if (syntax::parseVersion(options.release.value_or("6.3")) >= syntax::Version{6, 3, 0})
    checkEmission(module.subject, sites);
  checkConformances(module, declarations, sites);
  checkIgnoredAttributes(module.subject.lookup, declarations, sites);
}

}  // namespace wrtcheck::harness
