#include "generators/signature/shrink.h"

#include <utility>

#include "generators/signature/edits/passes.h"

namespace wrtcheck::generators {
namespace {

void runPasses(const ast::Case& program, const std::set<EditKey>& leftOut,
               const CaseShrinker::Visitor& visit) {
  CaseShrinker shrinker(program, leftOut, visit);
  shrinker.run("drop-declarations", dropDeclarations);
  shrinker.run("simplify-code", simplifyCode);
  shrinker.run("lift-members", liftMembers);
  shrinker.run("drop-parameters", dropParameters);
  shrinker.run("drop-generics", dropGenerics);
  shrinker.run("simplify-types", simplifyTypes);
  shrinker.run("simplify-attributes", simplifyAttributes);
  shrinker.run("drop-modifiers", dropModifiers);
  shrinker.run("simplify-nominals", simplifyNominals);
}

}  // namespace

std::vector<Shrink<ast::Case>> shrinksOf(const ast::Case& program,
                                         const std::set<EditKey>& leftOut) {
  std::vector<Shrink<ast::Case>> found;
  runPasses(program, leftOut, [&](Shrink<ast::Case> candidate) {
    found.push_back(std::move(candidate));
    return false;
  });
  return found;
}

std::vector<ast::Case> shrink(const ast::Case& program) {
  std::vector<ast::Case> found;
  for (Shrink<ast::Case>& each : shrinksOf(program)) found.push_back(std::move(each.result));
  return found;
}

std::optional<ast::Case> shrinkOnce(const ast::Case& program,
                                    const std::function<bool(const ast::Case&)>& test) {
  std::optional<ast::Case> found;
  runPasses(program, {}, [&](Shrink<ast::Case> candidate) {
    if (test(candidate.result)) found = std::move(candidate.result);
    return found.has_value();
  });
  return found;
}

ast::Case minimize(ast::Case program, const std::function<bool(const ast::Case&)>& test) {
  while (std::optional<ast::Case> simpler = shrinkOnce(program, test))
    program = std::move(*simpler);
  return program;
}

}  // namespace wrtcheck::generators
