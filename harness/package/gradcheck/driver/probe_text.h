#pragma once

#include <string>
#include <vector>

#include "harness/package/gradcheck/driver/probe.h"

namespace wrtcheck::gradcheck {

// A closure that makes the call. Its parameters are the inputs `varied`; the others are the
// variables `names`. It returns what `results` selects, in pairs if that is several.
[[nodiscard]] std::string closureText(const Probe& probe, const std::vector<std::string>& names,
                                      const std::vector<std::size_t>& varied,
                                      const std::vector<std::size_t>& results);

// Declarations at file scope, among them a function `name` that registers the probe under `id`:
// its plain call, or one of its routes.
[[nodiscard]] std::string functionText(const Outline& outline, const Probe& probe, std::size_t id,
                                       const std::string& name);
[[nodiscard]] std::string routeText(const Outline& outline, const Probe& probe, std::size_t id,
                                    Route route, const std::string& name);

}  // namespace wrtcheck::gradcheck
