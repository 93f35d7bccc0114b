#include "generators/boundaries.h"

#include <set>
#include <string>
#include <utility>

#include "model/spec/boundary.h"
#include "model/syntax/printer.h"

namespace wrtcheck::generators {

std::vector<ast::Case> boundaryCases(std::uint64_t seed, unsigned perRule) {
  std::vector<ast::Case> cases;
  std::set<std::string> seen;
  for (spec::Boundary& boundary : spec::findBoundaries(seed, perRule)) {
    for (ast::Case* side : {&boundary.breaking, &boundary.neighbour}) {
      if (seen.insert(syntax::print(*side)).second) cases.push_back(std::move(*side));
    }
  }
  return cases;
}

}  // namespace wrtcheck::generators
