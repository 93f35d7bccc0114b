#pragma once

#include "model/signature/verdict.h"

namespace wrtcheck::reference {

// Throws Undecidable for a conversion that turns on anything but differentiability and escaping.
[[nodiscard]] ast::Outcome checkConversion(const ast::Lookup& lookup, const ast::DeclRef& place,
                                           const ast::ConversionSite& site);

// `earlier` is the position of a candidate that differs only in differentiability.
[[nodiscard]] ast::Outcome checkOverload(const ast::Lookup& lookup, const ast::DeclRef& place,
                                         const ast::OverloadSite& site, std::uint32_t earlier);

}  // namespace wrtcheck::reference
