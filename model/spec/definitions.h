#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/spec/judge.h"

// The rules that cannot be broken, because they say what a name means or what follows an error.
// Each is under its name in allDefinitions(). Positions are among a site's candidates.
namespace wrtcheck::spec {

// `overrides`
[[nodiscard]] std::vector<std::uint32_t> overridden(const Court& court, const ast::DeclRef& member,
                                                    const ast::OverrideSite& site);

// `states-conformance`
[[nodiscard]] bool statesConformance(const ast::Lookup& lookup, const ast::DeclRef& body,
                                     const ast::WitnessSite& site);

// `implements`. None if no single member plainly does.
[[nodiscard]] std::optional<std::uint32_t> implementation(const Court& court,
                                                          const ast::DeclRef& body,
                                                          const ast::WitnessSite& site);

// `redeclares`
[[nodiscard]] std::optional<std::uint32_t> redeclared(const Court& court,
                                                      const ast::DeclRef& function,
                                                      const ast::OverloadSite& site);

// `implicit-originals`
[[nodiscard]] bool mayHaveImplicitRival(const ast::Lookup& lookup, const ast::DeclRef& function,
                                        const ast::OriginalName& original);

// `non-escaping`
[[nodiscard]] Term isNonEscaping(const Logic& logic, const ast::ConversionSite& site);

// `plain-reference`
[[nodiscard]] Term isPlainReference(const Logic& logic, const ast::ConversionSite& site);

// `error-recovery`
void noteRecovery(const Court& court, const ast::Site& site, ast::Outcome& outcome);

}  // namespace wrtcheck::spec
