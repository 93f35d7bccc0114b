#include <utility>

#include "generators/grammar/attributes.h"
#include "generators/grammar/build.h"
#include "generators/grammar/hosts.h"
#include "generators/grammar/topics.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

Decl attributedFunction(Context& context, const Scope& scope, const Draft& draft,
                        const Modifiers& modifiers) {
  return {"f", FunctionDecl{draft.signature, bodyReturning(context, draft.signature.result)},
          drawAttributes(context, scope, draft), modifiers};
}

void drawIsolation(Context& context, Decl& decl) {
  if (context.chance(context.policy.members.mainActor)) {
    decl.attributes.emplace_back(PlainAttribute::MainActor);
  }
}

Body initializerBody(Context& context, const Host& host) {
  if (!host.isReference()) {
    std::ignore = context.support.stub();
    return assigningSelf();
  }
  if (host.inBody) return {};
  return {{Statement{delegation()}}};
}

}  // namespace

std::vector<Decl> drawFunction(Context& context) {
  Scope scope;
  const Modifiers modifiers{.access = drawAccess(context, scope)};
  const Draft draft = drawSignature(context, scope, {});
  Decl function = attributedFunction(context, scope, draft, modifiers);
  drawIsolation(context, function);
  return {std::move(function)};
}

std::vector<Decl> drawMethod(Context& context) {
  const Host host = drawHost(context);
  const bool inClass = host.kind == NominalKind::Class;
  Scope scope = host.scope;
  Modifiers modifiers = drawReceiver(context, host);
  modifiers.access = drawAccess(context, scope);
  modifiers.isFinal = inClass && modifiers.membership != Membership::Static &&
                      context.chance(context.policy.members.finalMember);
  Draft draft = drawSignature(
      context, scope,
      {.mutatesSelf = modifiers.selfAccess == SelfAccess::Mutating, .dynamicSelf = inClass});
  draft.self = selfOf(host, modifiers);
  Decl method = attributedFunction(context, scope, draft, modifiers);
  drawIsolation(context, method);
  return place(context, host, {std::move(method)});
}

std::vector<Decl> drawInitializer(Context& context) {
  Host host = drawHost(context);
  Scope scope = host.scope;
  Modifiers modifiers{.access = drawAccess(context, scope)};
  const Draft draft = drawSignature(context, scope, {.kind = SignatureNeeds::Kind::Initializer});
  if (host.isReference()) {
    // In an extension, `init()` would redeclare the implicit one. A subclass's overrides it.
    const bool bare = draft.signature.parameters.empty();
    host.inBody = host.inBody || bare;
    if (bare && host.recipe->nominal == Nominal::Subclass) host.recipe = {Nominal::Class};
    modifiers.isConvenience = !host.inBody && host.kind == NominalKind::Class;
  }
  Decl initializer{"init",
                   InitializerDecl{draft.signature, context.chance(context.policy.members.failable),
                                   initializerBody(context, host)},
                   drawAttributes(context, scope, draft), modifiers};
  return place(context, host, {std::move(initializer)});
}

std::vector<Decl> drawLocalFunction(Context& context) {
  Scope scope;
  const Draft draft = drawSignature(context, scope, {});
  Body body{{Statement{attributedFunction(context, scope, draft, {})}}};
  return {{"outer", FunctionDecl{{}, std::move(body)}}};
}

}  // namespace wrtcheck::generators
