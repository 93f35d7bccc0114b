// Rewrites that spell out what a declaration leaves to the compiler, or say it in another place.
#include <algorithm>

#include "generators/program/rewrites/topics.h"

namespace wrtcheck::generators::rewrites {
namespace {

// That of the place itself, of its value, or of the value whose member it is.
Nominal& nominalAt(Editor& editor, const Cursor& at) {
  if (at.is<Nominal>()) return at.get<Nominal>();
  if (at.is<Field>()) return at.parent->get<Nominal>();
  const Type& type = (at.is<Member>() ? *at.children[0] : at).get<Expression>().type;
  return nominalIn(editor.program, (type.is(TypeKind::Optional) ? type.inner() : type).nominal());
}

void freeze(Editor& editor, const Cursor& at) { nominalAt(editor, at).frozen = true; }

void declareInit(Editor& editor, const Cursor& at) { nominalAt(editor, at).explicitInit = true; }

void declareTangent(Editor& /*editor*/, const Cursor& at) {
  at.get<Nominal>().tangent = Nominal::Tangent::Explicit;
}

void addAttribute(Editor& editor, const Cursor& at) {
  const auto& function = (at.is<Function>() ? at : *at.callee).get<Function>();
  for (const FunctionId id : familyOf(editor.program, function.id)) {
    Function& member = functionIn(editor.program, id);
    member.attribute |= isSetter(member) == isSetter(function);
  }
}

void moveToExtension(Editor& /*editor*/, const Cursor& at) {
  require(at.get<Function>().placement == Placement::Default, "it is in the body of its type");
  at.get<Function>().placement = Placement::Extension;
}

bool canBeBoundEarlier(const Generic& generic) {
  return generic.bound == Generic::Bound::Attribute && generic.pin != Generic::Pin::SameType;
}

// Callers that pass their own generic parameters on then have to promise as much.
void boundOnDeclaration(Editor& editor, const Cursor& at) {
  if (at.outermost == nullptr) return;
  const auto& outermost = at.outermost->get<Function>();
  if (std::ranges::none_of(outermost.generics, canBeBoundEarlier)) return;
  const std::set<FunctionId> family = familyOf(editor.program, outermost.id);
  for (const FunctionId id : family) {
    for (Generic& generic : functionIn(editor.program, id).generics) {
      if (canBeBoundEarlier(generic)) generic.bound = Generic::Bound::Declaration;
    }
  }
  for (const FunctionId id : family) {
    for (const Cursor* use : editor.placeOf(id).uses) {
      if (!std::ranges::all_of(typeArgumentsOf(use->get<Expression>()), isConcrete)) {
        boundOnDeclaration(editor, *use);
      }
    }
  }
}

void addDeclarationFacts(const Cursor& at, Facts& facts) {
  // The entries of a witness table are in the order of the requirements.
  if (at.callee == nullptr || at.callee->get<Function>().placement != Placement::Requirement)
    return;
  const auto& called = at.callee->get<Function>();
  for (const Function& each : at.program->functions) {
    if (each.id == called.id) return;
    if (each.placement == Placement::Requirement && protocolOf(each) == protocolOf(called) &&
        isGetter(each) && each.attribute) {
      facts.insert("callee:after-differentiable-getter");
    }
  }
}

}  // namespace

Topic declarationsTopic() {
  return {{
              {"freeze",
               "Mark the struct '@frozen'",
               {"nominal|field|expression",
                "resilient|host:resilient|type:resilient|operand-type:resilient"},
               freeze},
              {"explicit-init",
               "Write the memberwise initializer out",
               {"struct|construct", "!explicit-init", "!type:explicit-init"},
               declareInit},
              {"explicit-tangent",
               "Write 'TangentVector' out",
               {"nominal", "struct", "!own-tangent", "!alias-tangent", "!explicit-tangent"},
               declareTangent},
              {"add-attribute",
               "Mark the function '@differentiable(reverse)'",
               {"function|call|reference", "!attribute", "!callee:attribute"},
               addAttribute},
              {"move-to-extension",
               "Declare the method in an extension",
               {"function", "member-function", "!extension", "!requirement", "!setter", "!modify"},
               moveToExtension},
              {"bound-on-declaration",
               "State the requirements of the attribute's 'where' clause on the function itself",
               {"function|in:generic",
                "attribute-where|function:attribute-where|outer:attribute-where"},
               boundOnDeclaration},
          },
          addDeclarationFacts};
}

}  // namespace wrtcheck::generators::rewrites
