#pragma once

#include <string>

#include "harness/findings/summary.h"

// Plain text that several formats share.
namespace wrtcheck::harness {

// Such as "2 new findings, 5 known".
[[nodiscard]] std::string headline(const Results& results);
// What was run, and for how long.
[[nodiscard]] std::string extent(const Summary& summary);
// Such as "45 s" or "1.5 h".
[[nodiscard]] std::string duration(double seconds);
// For a POSIX shell: it writes the sources into a new folder, and runs the commands there.
[[nodiscard]] std::string reproducingScript(const Variant& variant);

}  // namespace wrtcheck::harness
