#include "harness/subjects/program/explorer.h"

#include <algorithm>
#include <numeric>

#include "harness/subjects/program/unit.h"
#include "oracles/swift/scratch.h"

namespace wrtcheck::harness {
namespace {

constexpr double shareOfTime = 0.06;

// Only those are traced to a program, which can then be compiled without IRGen and LLVM.
bool makesDerivatives(const swift::CodeMap& map, swift::BlockNumber block) {
  const auto function =
      std::ranges::upper_bound(map.functions, block, {}, &swift::CodeMap::Function::end);
  const swift::Area area = swift::areaOf(function->name);
  return isReverseMode(area) || area == swift::Area::Jvp || area == swift::Area::Thunks;
}

}  // namespace

void Explorer::start(const swift::Blocks& familiar) {
  const std::scoped_lock lock(mutex_);
  familiar_ = familiar;
}

swift::Blocks Explorer::blocksToWatch() const {
  const std::scoped_lock lock(mutex_);
  const swift::CoverageProbe& probe = *compiler_.probe();
  return familiar_ ? swift::without(probe.all(), *familiar_) : probe.unreached();
}

void Explorer::note(Programs programs, const swift::Blocks& blocks, swift::Seconds time) {
  const std::scoped_lock lock(mutex_);
  if (!familiar_) return;
  budget_ += time * shareOfTime;
  // Another worker may have been quicker.
  swift::Blocks fresh = swift::without(blocks, *familiar_);
  familiar_ = swift::united(*familiar_, fresh);
  std::erase_if(fresh, [&](swift::BlockNumber block) {
    return !makesDerivatives(compiler_.probe()->map(), block);
  });
  if (!fresh.empty()) leads_.push_back({std::move(programs), std::move(fresh)});
}

std::optional<Explorer::Lead> Explorer::nextLead() {
  const std::scoped_lock lock(mutex_);
  if (leads_.empty() || budget_.count() <= 0) return std::nullopt;
  Lead lead = std::move(leads_.back());
  leads_.pop_back();
  return lead;
}

Programs Explorer::takeDiscoveries(Deadline deadline) {
  Programs found;
  for (std::optional<Lead> lead; Clock::now() < deadline && (lead = nextLead());) {
    const Clock::time_point start = Clock::now();
    auto& [programs, blocks] = *lead;
    std::vector<Lead> others;
    while (programs.size() > 1) {
      const auto middle = programs.begin() + std::ssize(programs) / 2;
      Lead other{{programs.begin(), middle}, {}};
      programs.erase(programs.begin(), middle);
      other.blocks = reachedBy(other.programs, blocks);
      blocks = swift::without(blocks, other.blocks);
      if (other.blocks.size() > blocks.size()) std::swap(other, *lead);
      if (!other.blocks.empty()) others.push_back(std::move(other));
    }
    found.push_back(programs.at(0));
    const std::scoped_lock lock(mutex_);
    budget_ -= Clock::now() - start;
    leads_.insert(leads_.begin(), others.begin(), others.end());
  }
  return found;
}

swift::Blocks Explorer::reachedBy(const Programs& programs, const swift::Blocks& watched) {
  Group members(programs.size());
  std::iota(members.begin(), members.end(), 0);
  const Unit unit(programs, members, "unit");
  const swift::ScratchFolder scratch;
  for (const syntax::Source& source : unit.build().sources) scratch.write(source.name, source.text);
  swift::CoverageProbe::Watch watch(*compiler_.probe(), watched);
  for (swift::Command command : unit.build().commands) {
    std::ranges::replace(command, std::string("-c"), std::string("-emit-sil"));
    const checks::Observation seen =
        compiler_.observeBatch(scratch.path(), {swift::Step::Compile, command},
                               timeLimitFor(compiler_, programs.size()), &watch);
    if (seen.ending != checks::Observation::Ending::Accepted) return {};
  }
  return watch.collect();
}

}  // namespace wrtcheck::harness
