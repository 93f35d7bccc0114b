#include "harness/campaign/ledger.h"

#include <algorithm>

#include "harness/findings/likeness.h"

namespace wrtcheck::harness {
namespace {

const spec::QuirkInfo* quirkNamed(std::string_view name) {
  const std::vector<spec::QuirkInfo>& quirks = spec::allQuirks();
  const auto found = std::find_if(quirks.begin(), quirks.end(),
                                  [&](const spec::QuirkInfo& each) { return each.name == name; });
  return found == quirks.end() ? nullptr : &*found;
}

// A crash belongs with a quirk if reduction could not take the quirk out of the case.
std::optional<spec::Quirk> quirkBehind(const Exhibit& exhibit) {
  const Symptom& symptom = exhibit.symptom;
  if (!symptom.causes.empty()) return *symptom.causes.begin();
  if (symptom.bystanders.empty() || !exhibit.variant.reduced) return std::nullopt;
  return *symptom.bystanders.begin();
}

}  // namespace

Ledger::Ledger(const Toolchains& toolchains, std::vector<Finding> known, const Store* store)
    : toolchains_(toolchains), store_(store), known_(std::move(known)) {
  if (store == nullptr) return;
  for (Finding& finding : store->findings()) {
    for (const std::string& fingerprint : finding.fingerprints) {
      ids_[fingerprint] = finding.id;
      for (const auto& [label, present] : finding.versions) {
        if (present) confirmed_.emplace(label, fingerprint);
      }
    }
    findings_.emplace(finding.id, finding);
  }
}

std::optional<std::string> Ledger::confirmed(const std::string& label,
                                             const Fingerprints& fingerprints) const {
  const std::scoped_lock lock(mutex_);
  for (const std::string& fingerprint : fingerprints) {
    if (confirmed_.contains({label, fingerprint})) return fingerprint;
  }
  return std::nullopt;
}

bool Ledger::claim(const std::string& label, const std::string& fingerprint) {
  const std::scoped_lock lock(mutex_);
  return confirmed_.emplace(label, fingerprint).second;
}

void Ledger::reopenUnreduced() {
  const std::scoped_lock lock(mutex_);
  for (const auto& [id, finding] : findings_) {
    std::set<std::string> unreduced;
    for (const Variant& variant : finding.variants) {
      if (variant.reduced) {
        unreduced.erase(variant.fingerprint);
      } else {
        unreduced.insert(variant.fingerprint);
      }
    }
    std::erase_if(confirmed_, [&](const auto& entry) { return unreduced.contains(entry.second); });
  }
}

const Finding* Ledger::knownWith(const Fingerprints& fingerprints) const {
  for (const std::string& fingerprint : fingerprints) {
    for (const Finding& finding : known_) {
      if (finding.fingerprints.contains(fingerprint)) return &finding;
    }
  }
  return nullptr;
}

std::optional<std::string> Ledger::idWith(const Fingerprints& fingerprints) const {
  for (const std::string& fingerprint : fingerprints) {
    if (const auto found = ids_.find(fingerprint); found != ids_.end()) return found->second;
    if (const Finding* known = knownWith({fingerprint})) return known->id;
  }
  return std::nullopt;
}

Finding& Ledger::homeFor(const Report& report) {
  const Symptom& symptom = report.exhibit.symptom;
  const std::optional<spec::Quirk> quirk = quirkBehind(report.exhibit);
  Fingerprints fingerprints = possibleFingerprints(symptom);
  if (!quirk) {
    fingerprints.push_back(symptom.disagreement.signature);
    fingerprints.insert(fingerprints.end(), report.elsewhere.begin(), report.elsewhere.end());
  }
  Finding fresh{idFor(symptom.disagreement.kind, symptom.disagreement.signature),
                symptom.disagreement.title};
  if (const std::optional<std::string> id = idWith(fingerprints); id && symptom.causes.empty()) {
    fresh.id = *id;
  } else if (quirk) {
    fresh.id = info(*quirk).name;
  }
  if (const spec::QuirkInfo* named = quirkNamed(fresh.id)) {
    fresh.title = named->title;
    fresh.fingerprints = {fingerprintOf(named->quirk)};
  }
  for (const Finding& known : known_) {
    if (known.id == fresh.id) fresh.title = known.title;
  }
  return findings_.try_emplace(fresh.id, fresh).first->second;
}

std::optional<ReportedFinding> Ledger::file(const Report& report) {
  const std::scoped_lock lock(mutex_);
  Finding& finding = homeFor(report);
  const bool isFirst = finding.variants.empty();
  Variant variant = report.exhibit.variant;
  // A quirk that merely happens to be in the case is no part of the bug.
  if (quirkNamed(finding.id) == nullptr) {
    variant.fingerprint = report.exhibit.symptom.disagreement.signature;
  }
  finding.fingerprints.insert(variant.fingerprint);
  for (const std::string& fingerprint : report.elsewhere) {
    if (idWith({fingerprint}).value_or(finding.id) == finding.id) {
      finding.fingerprints.insert(fingerprint);
    }
  }
  // A title lists the features of the first variant, and this one has shown some to be needless.
  const auto hasMore = [&](const Variant& each) {
    return each.features.size() > variant.features.size();
  };
  if (variant.check == checks::Check::Gradient && variant.reduced && !isFirst &&
      !isKnown(finding) && std::ranges::all_of(finding.variants, hasMore)) {
    finding.title = report.exhibit.symptom.disagreement.title;
  }
  if (addsAnything(variant, finding)) finding.variants.push_back(std::move(variant));
  for (const auto& [label, present] : report.versions) finding.versions[label] |= present;
  if (findById(known_, finding.id) == nullptr) finding.resembles = mostAlike(finding, known_);

  ids_.try_emplace(report.firstSeenAs, finding.id);
  for (const std::string& fingerprint : finding.fingerprints) {
    ids_.try_emplace(fingerprint, finding.id);
    for (const auto& [label, present] : report.versions) {
      if (present) confirmed_.emplace(label, fingerprint);
    }
  }
  if (store_ != nullptr) store_->save(finding);
  return isFirst ? std::optional(reported(finding)) : std::nullopt;
}

void Ledger::count(const Hits& hits) {
  const std::scoped_lock lock(mutex_);
  for (const auto& [fingerprint, count] : hits) unfiled_[fingerprint] += count;
  std::set<std::string> changed;
  std::erase_if(unfiled_, [&](const auto& entry) {
    const auto id = ids_.find(entry.first);
    if (id == ids_.end()) return false;
    findings_.at(id->second).count += entry.second;
    changed.insert(id->second);
    return true;
  });
  if (store_ == nullptr) return;
  for (const std::string& id : changed) store_->save(findings_.at(id));
}

std::vector<Variant> Ledger::knownVariants(const Fingerprints& fingerprints) const {
  const std::scoped_lock lock(mutex_);
  const Finding* known = knownWith(fingerprints);
  return known != nullptr ? known->variants : std::vector<Variant>{};
}

std::vector<Variant> Ledger::programVariants() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Variant> found;
  const auto add = [&](const Finding& finding) {
    std::ranges::copy_if(finding.variants, std::back_inserter(found), [](const Variant& each) {
      return each.check == checks::Check::Gradient && each.reduced;
    });
  };
  for (const Finding& finding : known_) add(finding);
  for (const auto& entry : findings_) add(entry.second);
  return found;
}

std::vector<Finding> Ledger::takeUntried(const std::string& label) {
  const std::scoped_lock lock(mutex_);
  std::vector<Finding> untried;
  if (!tried_.insert(label).second) return untried;
  for (Finding finding : known_) {
    std::erase_if(finding.variants,
                  [](const Variant& variant) { return variant.kind != checks::Kind::Crash; });
    if (!hasFingerprintsFor(finding, label.substr(0, label.find('#')))) {
      untried.push_back(std::move(finding));
    }
  }
  return untried;
}

void Ledger::addKnownFingerprint(const std::string& id, const std::string& fingerprint) {
  const std::scoped_lock lock(mutex_);
  for (Finding& finding : known_) {
    if (finding.id == id) finding.fingerprints.insert(fingerprint);
  }
}

bool Ledger::isKnown(const Finding& finding) const {
  const std::scoped_lock lock(mutex_);
  const auto known = std::find_if(known_.begin(), known_.end(),
                                  [&](const Finding& each) { return answersTo(each, finding.id); });
  if (known == known_.end()) return false;
  if (known->status == Finding::Status::Fixed && !known->fixedIn) return false;
  const spec::QuirkInfo* quirk = quirkNamed(finding.id);
  return std::all_of(toolchains_.begin(), toolchains_.end(), [&](const auto& toolchain) {
    const auto seen = finding.versions.find(toolchain->label());
    if (seen == finding.versions.end() || !seen->second) return true;
    if (quirk != nullptr) return toolchain->quirks().contains(quirk->quirk);
    return isExpectedOn(*known, toolchain->version());
  });
}

ReportedFinding Ledger::reported(const Finding& finding) const {
  ReportedFinding result{finding, isKnown(finding)};
  // Hits are counted with their whole block, which an interrupt may have cut short.
  result.finding.count = std::max<std::uint64_t>(finding.count, 1);
  return result;
}

std::optional<ReportedFinding> Ledger::findingOf(const std::string& fingerprint) const {
  const std::scoped_lock lock(mutex_);
  const auto id = ids_.find(fingerprint);
  if (id == ids_.end()) return std::nullopt;
  return reported(findings_.at(id->second));
}

std::pair<std::size_t, std::size_t> Ledger::sizes() const {
  const std::scoped_lock lock(mutex_);
  return {std::ranges::count_if(findings_, [&](const auto& each) { return !isKnown(each.second); }),
          findings_.size()};
}

std::vector<ReportedFinding> Ledger::findings() const {
  const std::scoped_lock lock(mutex_);
  std::vector<ReportedFinding> all;
  all.reserve(findings_.size());
  for (const auto& entry : findings_) all.push_back(reported(entry.second));
  std::stable_partition(all.begin(), all.end(), [](const auto& each) { return !each.known; });
  return all;
}

}  // namespace wrtcheck::harness
