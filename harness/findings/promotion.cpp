#include "harness/findings/promotion.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "harness/io/files.h"

namespace wrtcheck::harness {
namespace {

constexpr std::size_t longestId = 100;

void requireWellFormed(const Promotion& promotion) {
  const auto isIdCharacter = [](unsigned char each) {
    return std::isalnum(each) != 0 || each == '-' || each == '_';
  };
  const auto isVisible = [](unsigned char each) { return std::isgraph(each) != 0; };
  if (promotion.id && promotion.into) throw InputError("--id and --into contradict each other");
  if (const auto& id = promotion.id;
      id && (id->empty() || id->size() > longestId || id->front() == '-' ||
             !std::all_of(id->begin(), id->end(), isIdCharacter))) {
    throw InputError(
        fmt::format("--id: '{}' is not up to {} letters, digits and dashes", *id, longestId));
  }
  if (const auto& link = promotion.upstream;
      link && (!(link->starts_with("https://") || link->starts_with("http://")) ||
               !std::all_of(link->begin(), link->end(), isVisible))) {
    throw InputError(fmt::format("--upstream: '{}' is no link that starts with https://", *link));
  }
  if (promotion.fixedIn && !isEarlier("0", *promotion.fixedIn)) {
    throw InputError(
        fmt::format("--fixed-in: '{}' is no version such as 6.3.1", *promotion.fixedIn));
  }
  if (promotion.fixedIn &&
      promotion.status.value_or(Finding::Status::Fixed) != Finding::Status::Fixed) {
    throw InputError("--fixed-in and --status contradict each other");
  }
  if (promotion.title == "") throw InputError("--title: it is empty");
}

// Null if it is to get one of its own.
const Finding* entryFor(const Finding& finding, const Promotion& promotion,
                        const std::vector<Finding>& known) {
  const Finding* own = findById(known, finding.id);
  const Finding* named =
      findById(known, promotion.into.value_or(promotion.id.value_or(finding.id)));
  if (promotion.into && named == nullptr) {
    throw InputError(fmt::format("--into: the known list has no '{}'", *promotion.into));
  }
  if (own != nullptr && own != named) {
    throw InputError(fmt::format("{} is in the known list as {}, and that id is permanent",
                                 finding.id, own->id));
  }
  if (promotion.id && named != own) {
    throw InputError(
        fmt::format("--id: '{0}' is taken. If it is the same bug, give --into {0}", *promotion.id));
  }
  return named;
}

bool isSameInput(const Variant& left, const Variant& right) {
  const auto sameText = [](const syntax::Source& a, const syntax::Source& b) {
    return a.text == b.text;
  };
  return left.fingerprint == right.fingerprint && left.commands == right.commands &&
         std::equal(left.sources.begin(), left.sources.end(), right.sources.begin(),
                    right.sources.end(), sameText);
}

// Triggers tell entries apart. Without them, a fingerprint leads to one entry only.
void addFingerprints(const Finding& finding, const std::vector<Finding>& known, Promoted& result) {
  for (const std::string& fingerprint : finding.fingerprints) {
    const auto owner = std::find_if(known.begin(), known.end(), [&](const Finding& each) {
      return each.id != result.entry.id && each.triggers.empty() &&
             each.fingerprints.contains(fingerprint);
    });
    if (owner == known.end()) {
      result.entry.fingerprints.insert(fingerprint);
    } else if (std::any_of(finding.variants.begin(), finding.variants.end(),
                           [&](const Variant& each) { return each.fingerprint == fingerprint; })) {
      throw InputError(
          fmt::format("{0} has the fingerprint \"{1}\", which is that of {2}. To add it "
                      "there, give --into {2}",
                      finding.id, fingerprint, owner->id));
    } else {
      result.notes.push_back(
          fmt::format("The fingerprint \"{}\" stays with {}.", fingerprint, owner->id));
    }
  }
}

void addEvidence(const Finding& finding, Promoted& result) {
  Finding& entry = result.entry;
  for (const Variant& variant : finding.variants) {
    if (variant.kind == checks::Kind::Internal) {
      throw InputError(finding.id +
                       " is a bug in wrtcheck, and the known list is of compilers' bugs");
    }
    if (std::any_of(entry.variants.begin(), entry.variants.end(),
                    [&](const Variant& each) { return isSameInput(each, variant); })) {
      continue;
    }
    entry.variants.push_back(variant);
    ++result.addedVariants;
    if (variant.provenance) entry.imported = false;
  }
  // Promoting the same finding again changes nothing.
  if (result.addedVariants > 0) entry.count += finding.count;
  for (const auto& [version, present] : finding.versions) entry.versions[version] |= present;
  entry.signatureScheme = std::min(entry.signatureScheme, finding.signatureScheme);
  entry.aliases.insert(finding.aliases.begin(), finding.aliases.end());
  entry.aliases.insert(finding.id);
  entry.aliases.erase(entry.id);
  if (!entry.upstream) entry.upstream = finding.upstream;
}

void addStatements(const Promotion& promotion, Promoted& result) {
  Finding& entry = result.entry;
  entry.title = promotion.title.value_or(entry.title);
  entry.status =
      promotion.fixedIn ? Finding::Status::Fixed : promotion.status.value_or(entry.status);
  if (promotion.fixedIn) entry.fixedIn = promotion.fixedIn;
  if (promotion.status && entry.status != Finding::Status::Fixed) entry.fixedIn.reset();
  if (promotion.upstream && promotion.upstream != entry.upstream) {
    entry.upstream = promotion.upstream;
    entry.upstreamIsUmbrella = false;
  }
  entry.imported |= promotion.imported;
  for (const auto& [version, present] : entry.versions) {
    if (present && entry.fixedIn && !isExpectedOn(entry, version)) {
      result.notes.push_back(
          fmt::format("It is marked as fixed in {}, but {} has it.", *entry.fixedIn, version));
    }
  }
}

}  // namespace

Promoted promote(const Finding& finding, const Promotion& promotion,
                 const std::vector<Finding>& known) {
  requireWellFormed(promotion);
  const Finding* existing = entryFor(finding, promotion, known);
  Promoted result{existing != nullptr ? *existing : finding, existing == nullptr};
  if (result.isNew) {
    result.entry.id = promotion.id.value_or(finding.id);
    result.entry.fingerprints.clear();
    result.entry.variants.clear();
    result.entry.resembles.clear();
    result.entry.healedBy.clear();
    result.entry.count = 0;
  }
  addFingerprints(finding, known, result);
  addEvidence(finding, result);
  addStatements(promotion, result);
  return result;
}

}  // namespace wrtcheck::harness
