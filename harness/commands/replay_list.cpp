#include "harness/commands/replay_list.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/engine/replay.h"
#include "harness/io/terminal.h"
#include "harness/report/history.h"
#include "harness/report/progress.h"
#include "harness/subjects/targets.h"

namespace wrtcheck::harness {
namespace {

struct Remarks {
  std::string text;
  bool anyUnchecked = false;
};

// A bug of that version with the same symptom.
const Finding* bugLike(const Variant& seen, const std::vector<Finding>& known) {
  const auto isSeen = [&](const std::string& each) {
    return signatureIn(each) == signatureIn(seen.fingerprint);
  };
  const auto found = std::ranges::find_if(known, [&](const Finding& other) {
    const auto listed = other.versions.find(seen.version);
    return listed != other.versions.end() && listed->second &&
           std::ranges::any_of(other.fingerprints, isSeen);
  });
  return found != known.end() ? &*found : nullptr;
}

void replayOn(const Target& target, const std::vector<Finding>& known, Replayed& row,
              Remarks& remarks) {
  KnownBug bug(row.stored, target);
  const auto remark = [&](std::string_view what) {
    remarks.text += fmt::format("{} on {}: {}\n", row.stored.id, target.label, what);
  };
  const BugStatus presence = bug.presence();
  if (const auto* doubt = std::get_if<checks::Inconclusive>(&presence)) {
    remarks.anyUnchecked = true;
    return remark("not checked, " + describe(*doubt));
  }
  const auto* present = std::get_if<Present>(&presence);
  const auto* changed = std::get_if<Changed>(&presence);
  // Before the versions that it lists, an older bug may stop its inputs, or its twin.
  const auto isLater = [&](const auto& listed) { return isEarlier(target.label, listed.first); };
  if (std::ranges::all_of(row.stored.versions, isLater)) {
    if (const Finding* older = changed != nullptr ? bugLike(changed->seen, known) : nullptr)
      return remark(fmt::format("it stops as {} does", older->id));
    if (present != nullptr && !bug.demonstrate()) return remark("its twin fails too");
  }
  if (changed != nullptr) {
    row.isNew = true;
    return remark("it fails in a way that is not on record: " + changed->seen.fingerprint);
  }
  row.versions[target.label] = present != nullptr;
  if (present != nullptr && !bug.demonstrate()) {
    row.isNew = true;
    remark("its twin fails too");
  }
}

}  // namespace

ExitStatus replayList(const std::vector<Finding>& stored, const std::vector<Target>& toolchains,
                      const Target& reference, const std::vector<Finding>& known) {
  std::vector<Replayed> rows;
  std::vector<std::string> labels = labelsOf(toolchains);
  Remarks remarks;
  std::optional<Progress> progress(std::in_place);
  for (const Finding& finding : stored) {
    progress->update(fmt::format("{} of {}: {}", rows.size() + 1, stored.size(), finding.id));
    Replayed& row = rows.emplace_back(Replayed{finding, {}});
    if (finding.versions.contains(reference.label)) {
      replayOn(reference, known, row, remarks);
      if (std::ranges::count(labels, reference.label) == 0) labels.push_back(reference.label);
    } else if (toolchains.empty()) {
      remarks.anyUnchecked = true;
      remarks.text += finding.id + ": not checked, it takes a toolchain\n";
    } else {
      for (const Target& toolchain : toolchains) replayOn(toolchain, known, row, remarks);
    }
    const bool isPresent =
        std::ranges::any_of(row.versions, [](auto& each) { return each.second; });
    row.isNew |= isPresent && !isKnown({.id = finding.id, .versions = row.versions}, known);
  }
  progress.reset();
  show("{}{}", describeHistory(rows, labels), remarks.text);
  if (std::ranges::any_of(rows, &Replayed::isNew)) return ExitStatus::Findings;
  return remarks.anyUnchecked ? ExitStatus::NoAnswer : ExitStatus::Clean;
}

}  // namespace wrtcheck::harness
