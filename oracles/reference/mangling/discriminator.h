#pragma once

#include <string>
#include <string_view>

namespace wrtcheck::mangling {

// What keeps the private names of one file apart from those of others. Only the last part of
// `path` counts.
[[nodiscard]] std::string privateDiscriminator(std::string_view module, std::string_view path);

}  // namespace wrtcheck::mangling
