#include "generators/signature/grammar/grammar.h"

#include <utility>

#include "generators/signature/grammar/build.h"
#include "generators/signature/grammar/topics.h"

namespace wrtcheck::generators {
namespace {

std::vector<ast::Decl> drawTopic(Context& context, Topic topic) {
  switch (topic) {
    case Topic::Function:
      break;
    case Topic::Method:
      return drawMemberOfType(context, MemberKind::Method);
    case Topic::Initializer:
      return drawMemberOfType(context, MemberKind::Initializer);
    case Topic::Property:
      return drawMemberOfType(context, MemberKind::Property);
    case Topic::Subscript:
      return drawMemberOfType(context, MemberKind::Subscript);
    case Topic::LocalFunction:
      return drawLocalFunction(context);
    case Topic::MisplacedAttribute:
      return drawMisplacedAttribute(context);
    case Topic::MissingImport:
      return drawWithoutImport(context);
    case Topic::Override:
      return drawOverride(context);
    case Topic::Requirement:
      return drawRequirement(context);
    case Topic::FunctionType:
      return drawFunctionTypeUse(context);
    case Topic::Conversion:
      return drawConversion(context);
    case Topic::Overload:
      return drawOverload(context);
    case Topic::Derivative:
      return drawDerivative(context);
    case Topic::Transpose:
      return drawTranspose(context);
  }
  return drawFunction(context);
}

}  // namespace

ast::Case drawCase(Choices& choices, const Policy& policy, const std::vector<Feature>& avoided) {
  Context context(choices, policy);
  for (const Feature each : avoided) context.avoid(each);
  const Topic topic = context.pick(policy.topics);
  std::vector<ast::Decl> tested = drawTopic(context, topic);
  std::vector<ast::Decl> declarations = context.support.take();
  if (topic != Topic::MissingImport) declarations.insert(declarations.begin(), importDecl());
  for (ast::Decl& decl : tested) declarations.push_back(std::move(decl));
  return ast::singleFile(std::move(declarations));
}

}  // namespace wrtcheck::generators
