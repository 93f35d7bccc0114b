#include "harness/findings/finding.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "oracles/swift/text.h"

namespace wrtcheck::harness {
namespace {

constexpr auto statusNames = std::to_array<std::string_view>({"open", "limitation", "fixed"});

std::array<std::uint64_t, 3> numbersOf(std::string_view version) {
  std::array<std::uint64_t, 3> numbers{};
  version = version.substr(0, version.find_first_not_of("0123456789."));
  for (std::uint64_t& number : numbers) {
    number = swift::numberIn(swift::before(version, ".")).value_or(0);
    version = swift::after(version, ".");
  }
  return numbers;
}

}  // namespace

SubjectKind subjectOf(checks::Check check) {
  return check == checks::Check::Gradient ? SubjectKind::Program : SubjectKind::Signature;
}

std::size_t sizeOf(const Variant& variant) {
  std::size_t size = 0;
  for (const syntax::Source& source : variant.sources) size += source.text.size();
  return size;
}

bool addsAnything(const Variant& variant, const Finding& finding) {
  constexpr std::size_t mostVariants = 4;
  const auto version = finding.versions.find(variant.version);
  if (version == finding.versions.end() || !version->second) return true;
  return std::none_of(finding.variants.begin(), finding.variants.end(), [&](const Variant& each) {
    return each.fingerprint == variant.fingerprint &&
           (each.features == variant.features ||
            (finding.variants.size() >= mostVariants &&
             each.features.size() <= variant.features.size())) &&
           (each.reduced || !variant.reduced);
  });
}

std::string_view name(Finding::Status status) {
  return statusNames.at(static_cast<std::size_t>(status));
}

std::optional<Finding::Status> statusNamed(std::string_view name) {
  const auto* found = std::find(statusNames.begin(), statusNames.end(), name);
  if (found == statusNames.end()) return std::nullopt;
  return static_cast<Finding::Status>(found - statusNames.begin());
}

bool answersTo(const Finding& finding, std::string_view id) {
  return finding.id == id || finding.aliases.contains(std::string(id));
}

const Finding* findById(const std::vector<Finding>& findings, std::string_view id) {
  const auto found = std::find_if(findings.begin(), findings.end(),
                                  [&](const Finding& each) { return answersTo(each, id); });
  return found == findings.end() ? nullptr : &*found;
}

bool needsAssertions(const Variant& variant) {
  if (variant.kind != checks::Kind::Crash || variant.commands.empty()) return false;
  const auto says = [&](std::string_view words) { return swift::mentions(variant.output, words); };
  // Swift's own ASSERT is in every build. The SIL verifier is too, but runs only if it is asked to.
  if (says(": Assertion `") || says(": Assertion '") || says("UNREACHABLE executed")) return true;
  const std::vector<std::string>& command = variant.commands.back();
  return (says("SIL verification failed") || says("Begin Error in Function")) &&
         std::count(command.begin(), command.end(), "-sil-verify-all") == 0;
}

bool alwaysNeedsAssertions(const Finding& finding) {
  return std::ranges::all_of(finding.variants, needsAssertions);
}

std::string versionOf(std::string_view label) { return std::string(swift::before(label, "#")); }

bool isEarlier(std::string_view version, std::string_view other) {
  return numbersOf(version) < numbersOf(other);
}

bool isExpectedOn(const Finding& finding, const std::string& version) {
  if (finding.status == Finding::Status::Fixed &&
      !(finding.fixedIn && isEarlier(version, *finding.fixedIn))) {
    return false;
  }
  const auto listed = finding.versions.find(version);
  return listed == finding.versions.end() || listed->second;
}

bool isKnown(const Finding& finding, const std::vector<Finding>& known) {
  const Finding* entry = findById(known, finding.id);
  if (entry == nullptr || (entry->status == Finding::Status::Fixed && !entry->fixedIn))
    return false;
  return std::ranges::all_of(finding.versions, [&](const auto& seen) {
    return !seen.second || isExpectedOn(*entry, versionOf(seen.first));
  });
}

std::vector<const Variant*> bestVariants(const Finding& finding) {
  std::map<checks::Kind, const Variant*> smallest;
  for (const Variant& variant : finding.variants) {
    const Variant*& best = smallest[variant.kind];
    if (best == nullptr || sizeOf(variant) < sizeOf(*best)) best = &variant;
  }
  std::vector<const Variant*> variants;
  variants.reserve(smallest.size());
  for (const auto& entry : smallest) variants.push_back(entry.second);
  return variants;
}

std::string idFor(checks::Kind kind, std::string_view fingerprint) {
  // FNV-1a, since std::hash may differ between machines.
  std::uint32_t hash = 0x811c9dc5U;
  for (const unsigned char byte : fingerprint) hash = (hash ^ byte) * 0x01000193U;
  return fmt::format("{}-{:08x}", name(kind), hash);
}

}  // namespace wrtcheck::harness
