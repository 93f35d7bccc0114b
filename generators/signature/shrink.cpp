#include "generators/signature/shrink.h"

#include <string>
#include <unordered_set>
#include <utility>

#include "generators/signature/edits/passes.h"
#include "model/syntax/printer.h"

namespace wrtcheck::generators {
namespace {

// Several passes can arrive at one case; `visit` sees it once.
void runPasses(const ast::Case& program, const Workshop::Visitor& visit) {
  std::unordered_set<std::size_t> seen;
  Workshop workshop(program, [&](ast::Case candidate) {
    const bool fresh = seen.insert(std::hash<std::string>{}(syntax::print(candidate))).second;
    return fresh && visit(std::move(candidate));
  });
  for (const auto pass : {dropDeclarations, simplifyCode, liftMembers, dropParameters, dropGenerics,
                          simplifyTypes, simplifyAttributes, dropModifiers, simplifyNominals}) {
    if (!workshop.stopped()) pass(workshop);
  }
}

}  // namespace

std::vector<ast::Case> shrink(const ast::Case& program) {
  std::vector<ast::Case> found;
  runPasses(program, [&](ast::Case candidate) {
    found.push_back(std::move(candidate));
    return false;
  });
  return found;
}

std::optional<ast::Case> shrinkOnce(const ast::Case& program,
                                    const std::function<bool(const ast::Case&)>& test) {
  std::optional<ast::Case> found;
  runPasses(program, [&](ast::Case candidate) {
    if (test(candidate)) found = std::move(candidate);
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
