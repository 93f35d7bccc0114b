#include <algorithm>

#include "generators/signature/edits/passes.h"
#include "generators/signature/grammar/build.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

void stubBodies(Decl& decl, bool inClass) {
  if (auto* function = decl.as<FunctionDecl>(); function != nullptr && function->body) {
    function->body = function->signature.result.isVoid() ? Body{} : returning(stubCall());
  }
  if (auto* initializer = decl.as<InitializerDecl>(); initializer != nullptr && initializer->body) {
    initializer->body = inClass ? trapping() : assigningSelf();
  }
  if (auto* deinit = decl.as<DeinitDecl>()) deinit->body = {};
  if (auto* accessors = accessorsOf(decl)) {
    for (Accessor& accessor : *accessors) {
      if (!accessor.body) continue;
      accessor.body = accessor.kind == AccessorKind::Get ? returning(stubCall()) : trapping();
    }
  }
}

// Replaces all the code of `decl` by placeholders.
void stubCode(Decl& decl, bool inClass) {
  // `stub()` cannot stand for an opaque type, nor be called from inlinable code.
  for (Type* type : valueTypes(decl)) {
    if (type->as<OpaqueType>() != nullptr) *type = Library::Float;
  }
  std::erase(decl.attributes, Attribute(PlainAttribute::Inlinable));
  stubBodies(decl, inClass);
  if (Signature* signature = signatureOf(decl)) {
    for (Parameter& parameter : signature->parameters) parameter.defaultValue.reset();
  }
  auto* property = decl.as<VariableDecl>();
  if (property != nullptr && property->type && property->initializer) {
    property->initializer = stubCall();
  }
}

bool isInClass(const Lookup& lookup, const DeclRef& ref) {
  const NominalKind kind =
      lookup.nominalKind(lookup.selfType(ref).value_or(Type{})).value_or(NominalKind::Struct);
  return kind == NominalKind::Class || kind == NominalKind::Actor;
}

void proposeStubs(CaseShrinker& shrinker, const std::vector<DeclId>& ids) {
  const Lookup& lookup = shrinker.lookup();
  const std::vector<DeclRef> stubs = lookup.globals(stubName);
  if (!stubs.empty() && stubs.front().decl() != stubDecl()) return;
  shrinker.propose([&](CaseEdit& edit) {
    // From the back, since replacing a body destroys the declarations in it.
    for (auto id = ids.rbegin(); id != ids.rend(); ++id) {
      stubCode(edit[*id], isInClass(lookup, shrinker.ref(*id)));
    }
    if (stubs.empty()) edit.append(ids.front(), stubDecl());
  });
}

void dropStatements(CaseShrinker& shrinker, DeclId id) {
  const auto all = bodies(shrinker[id]);
  for (std::size_t which = 0; which < all.size(); ++which) {
    const auto& statements = all[which]->statements;
    // The last one may be what returns, and those of an initializer set the stored properties.
    for (std::size_t i = 0; i + 1 < statements.size() && shrinker[id].name != "init"; ++i) {
      const auto* plain = std::get_if<Expression>(&statements[i].node);
      const bool mayDeclare = plain == nullptr || std::holds_alternative<Verbatim>(plain->node);
      if (mayDeclare && !std::holds_alternative<Assignment>(statements[i].node)) continue;
      shrinker.proposeFor(id, [&](Decl& decl) { eraseAt(bodies(decl)[which]->statements, i); });
    }
  }
}

}  // namespace

void simplifyCode(CaseShrinker& shrinker) {
  std::vector<DeclId> withCode;
  for (DeclId id = 0; id < shrinker.size(); ++id) {
    const auto* property = shrinker[id].as<VariableDecl>();
    const bool inferred = property != nullptr && !property->type;
    if (!inferred && !hasOnlyPlaceholders(shrinker[id])) withCode.push_back(id);
  }
  if (withCode.size() > 1) proposeStubs(shrinker, withCode);
  for (const DeclId id : withCode) proposeStubs(shrinker, {id});
  for (const DeclId id : withCode) dropStatements(shrinker, id);
}

}  // namespace wrtcheck::generators
