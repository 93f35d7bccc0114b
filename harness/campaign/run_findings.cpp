#include "harness/campaign/run_findings.h"

#include <algorithm>

namespace wrtcheck::harness {
namespace {

bool isOn(const Finding& finding, const std::string& label) {
  const auto found = finding.versions.find(label);
  return found != finding.versions.end() && found->second;
}

// Whether only variants that a deadline or `--no-reduce` has left large have it.
bool isUnreduced(const Finding& finding, const std::string& fingerprint) {
  const auto isOwn = [&](const Variant& each) { return each.fingerprint == fingerprint; };
  const auto isReduced = [&](const Variant& each) { return isOwn(each) && each.reduced; };
  return std::ranges::any_of(finding.variants, isOwn) &&
         std::ranges::none_of(finding.variants, isReduced);
}

void addTo(Finding& home, Finding more, const std::set<std::string>& titles) {
  Variant& variant = more.variants.front();
  // A title lists the features of the first variant, and this one has shown some to be needless.
  const auto isWorse = [&](const Variant& each) {
    return !each.reduced || each.features.size() > variant.features.size();
  };
  if (variant.reduced && std::ranges::all_of(home.variants, isWorse) && titles.contains(home.title))
    home.title = more.title;
  if (addsAnything(variant, home)) home.variants.push_back(std::move(variant));
  home.fingerprints.merge(more.fingerprints);
  for (const auto& [label, present] : more.versions) home.versions[label] |= present;
  if (home.healedBy.empty()) home.healedBy = std::move(more.healedBy);
}

}  // namespace

RunFindings::RunFindings(const std::vector<Finding>& known, const Store* store)
    : known_(known), store_(store) {
  if (store == nullptr) return;
  for (const Finding& finding : store->findings()) findings_.emplace(finding.id, finding);
}

bool RunFindings::has(const std::string& id, const std::string& label) const {
  const std::scoped_lock lock(mutex_);
  const auto found = findings_.find(id);
  return found != findings_.end() && isOn(found->second, label);
}

std::optional<std::string> RunFindings::covering(const std::string& label, const Failure& failure,
                                                 const FeatureNames& features, Match match) const {
  const std::string& signature = failure.symptom.signature;
  const std::vector<std::string> own = failure.testCase->fingerprints(failure.symptom);
  const std::scoped_lock lock(mutex_);
  for (const auto& [id, finding] : findings_) {
    // Only an experiment can make a failure a hit of a known bug.
    if (!isOn(finding, label) || findById(known_, id) != nullptr) continue;
    for (const std::string& each : finding.fingerprints) {
      const bool fits = std::ranges::count(own, each) > 0 || covers(each, signature, features);
      if (match == Match::Symptom ? fits || signatureIn(each) == signature
                                  : fits && !isUnreduced(finding, each))
        return id;
    }
  }
  return std::nullopt;
}

std::optional<std::string> RunFindings::homeOf(const Finding& finding) const {
  const std::scoped_lock lock(mutex_);
  if (findings_.contains(finding.id)) return finding.id;
  if (findById(known_, finding.id) != nullptr) return std::nullopt;
  for (const auto& [id, other] : findings_) {
    if (findById(known_, id) != nullptr) continue;
    const auto isShared = [&, &other = other](const std::string& each) {
      return other.fingerprints.contains(each) && !isUnreduced(other, each);
    };
    if (std::ranges::any_of(finding.fingerprints, isShared) || areOneBug(other, finding)) return id;
  }
  return std::nullopt;
}

RunFindings::Filed RunFindings::file(Finding finding) {
  const std::scoped_lock lock(mutex_);
  const std::optional<std::string> home = homeOf(finding);
  const std::string id = home.value_or(finding.id);
  titles_.insert(finding.title);
  if (home) {
    if (store_ != nullptr) store_->refresh(findings_.at(id));
    addTo(findings_.at(id), std::move(finding), titles_);
  } else {
    findings_.emplace(id, std::move(finding));
  }
  if (store_ != nullptr) store_->save(findings_.at(id));
  return {at(id), !home};
}

void RunFindings::setHits(const std::map<std::string, std::uint64_t>& hits) {
  const std::scoped_lock lock(mutex_);
  for (auto& [id, finding] : findings_) {
    const auto found = hits.find(id);
    if (found == hits.end() || found->second == finding.count) continue;
    if (store_ != nullptr) store_->refresh(finding);
    finding.count = found->second;
    if (store_ != nullptr) store_->save(finding);
  }
}

ReportedFinding RunFindings::at(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const Finding& finding = findings_.at(id);
  return {finding, isKnown(finding, known_)};
}

std::vector<ReportedFinding> RunFindings::all(const Tally& tally) const {
  const std::scoped_lock lock(mutex_);
  std::vector<ReportedFinding> all;
  all.reserve(findings_.size());
  for (const auto& entry : findings_)
    all.emplace_back(at(entry.first)).finding.count = hitsOf(tally, entry.first);
  std::ranges::stable_sort(all, {}, &ReportedFinding::known);
  return all;
}

std::pair<std::size_t, std::size_t> RunFindings::sizes() const {
  const std::scoped_lock lock(mutex_);
  const auto isNew = [&](const auto& each) { return !isKnown(each.second, known_); };
  return {std::ranges::count_if(findings_, isNew), findings_.size()};
}

}  // namespace wrtcheck::harness
