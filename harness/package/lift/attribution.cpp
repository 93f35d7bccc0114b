#include "harness/package/lift/attribution.h"

#include <algorithm>

namespace wrtcheck::lift {

const harness::Finding* knownBugOf(const std::vector<program::Program>& lifted,
                                   harness::KnownBugFinder& finder, harness::Deadline deadline) {
  // The user's code has compiled, so a bug that only stops the compiler is one that lifting added.
  const auto spoilsDerivative = [](const harness::Variant& variant) {
    return variant.kind == checks::Kind::WrongGradient ||
           variant.kind == checks::Kind::RuntimeCrash;
  };
  for (const program::Program& tree : lifted) {
    if (harness::Clock::now() >= deadline) break;
    const harness::Finding* entry = finder.find(tree, deadline);
    if (entry != nullptr && std::ranges::any_of(entry->variants, spoilsDerivative)) return entry;
  }
  return nullptr;
}

}  // namespace wrtcheck::lift
