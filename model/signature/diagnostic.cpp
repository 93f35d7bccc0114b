#include "model/signature/diagnostic.h"

#include <array>
#include <cstddef>

namespace wrtcheck::ast {

std::string_view name(Diagnostic diagnostic) {
#define WRTCHECK_SPELLING(id) #id,
  static constexpr auto names =
      std::to_array<std::string_view>({WRTCHECK_DIAGNOSTICS(WRTCHECK_SPELLING)});
#undef WRTCHECK_SPELLING
  return names.at(static_cast<std::size_t>(diagnostic));
}

}  // namespace wrtcheck::ast
