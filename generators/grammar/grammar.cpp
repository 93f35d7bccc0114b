#include "generators/grammar/grammar.h"

#include <utility>

#include "generators/grammar/build.h"
#include "generators/grammar/topics.h"

namespace wrtcheck::generators {
namespace {

std::vector<ast::Decl> drawTopic(Context& context) {
  switch (context.pick(context.policy.topics)) {
    case Topic::Method:
      return drawMethod(context);
    case Topic::Initializer:
      return drawInitializer(context);
    case Topic::LocalFunction:
      return drawLocalFunction(context);
    default:
      break;
  }
  return drawFunction(context);
}

}  // namespace

ast::Case drawCase(Choices& choices, const Policy& policy) {
  Context context(choices, policy);
  std::vector<ast::Decl> tested = drawTopic(context);
  std::vector<ast::Decl> declarations = context.support.take();
  declarations.insert(declarations.begin(), importDecl());
  for (ast::Decl& decl : tested) declarations.push_back(std::move(decl));
  return ast::singleFile(std::move(declarations));
}

}  // namespace wrtcheck::generators
