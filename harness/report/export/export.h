#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "harness/findings/finding.h"

// A finding in the forms that the Swift project takes. All of these throw InputError.
namespace wrtcheck::harness {

// Swift's tests of crashes say `not --crash` until the bug is fixed. All others fail until then.
enum class CrashTest : std::uint8_t { ExpectsCrash, ExpectsFix };

[[nodiscard]] std::string litTest(const Finding& finding, const Variant& variant, CrashTest form);

// A lit.cfg.py that runs such tests outside a checkout of Swift.
[[nodiscard]] std::string_view litConfiguration();

// With the headings of Swift's issue templates.
[[nodiscard]] std::string issueText(const Finding& finding, const Variant& variant);

}  // namespace wrtcheck::harness
