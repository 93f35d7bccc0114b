#include "harness/findings/finding.h"

#include <fmt/core.h>

namespace wrtcheck::harness {
namespace {

std::size_t sizeOf(const Variant& variant) {
  std::size_t size = 0;
  for (const syntax::Source& source : variant.sources) size += source.text.size();
  return size;
}

}  // namespace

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
