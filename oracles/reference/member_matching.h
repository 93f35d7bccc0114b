#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/signature/site.h"

// Picks among the candidates of a site, and answers with positions. The names in the comments are
// those of docs/rules.md. Each may throw Undecidable.
namespace wrtcheck::reference {

// `overrides`
[[nodiscard]] std::vector<std::uint32_t> findOverridden(const ast::Lookup& lookup,
                                                        const ast::DeclRef& member,
                                                        const ast::OverrideSite& site);

// `states-conformance`
[[nodiscard]] bool ownsConformance(const ast::Lookup& lookup, const ast::DeclRef& body,
                                   const ast::WitnessSite& site);

// `implements`
[[nodiscard]] std::uint32_t findWitness(const ast::Lookup& lookup, const ast::DeclRef& body,
                                        const ast::WitnessSite& site);

// `redeclares`
[[nodiscard]] std::optional<std::uint32_t> findEarlierOverload(const ast::Lookup& lookup,
                                                               const ast::DeclRef& function,
                                                               const ast::OverloadSite& site);

}  // namespace wrtcheck::reference
