#include "harness/subjects/known_bug.h"

#include "harness/engine/isolate.h"
#include "harness/subjects/program/program_case.h"

namespace wrtcheck::harness {

KnownBugFinder::KnownBugFinder(const swift::Toolchain& toolchain, std::vector<Finding> known,
                               const ToolchainOptions& options)
    : known_(std::move(known)),
      target_(targetOf(toolchain, toolchain.version, options, judges_)),
      attributor_(target_, known_) {}

const Finding* KnownBugFinder::find(program::Program tree, Deadline deadline) {
  Subject& subject = *target_.programs;
  const std::optional<Reproducer> found = isolateAlone(
      subject, {std::make_shared<ProgramCase>(std::move(tree)), checks::Check::Gradient, {}});
  if (!found) return nullptr;
  Attribution attribution = attributor_.attribute(found->failure, Size::AsFound);
  const auto* rest = std::get_if<Failure>(&attribution);
  if (rest != nullptr && attributor_.needsReduction(*rest)) {
    const Reproducer smallest = reduce(subject, {*rest, {}}, attributor_.admitFor(*rest), deadline);
    if (smallest.variant.reduced)
      attribution = attributor_.attribute(smallest.failure, Size::Minimal);
  }
  const auto* known = std::get_if<Known>(&attribution);
  return known != nullptr ? known->entry : nullptr;
}

}  // namespace wrtcheck::harness
