#include "generators/signature/bytes.h"

#include "generators/signature/grammar/grammar.h"

namespace wrtcheck::generators {

ast::Case fromBytes(std::span<const std::uint8_t> bytes, const Policy& policy) {
  ByteChoices choices(bytes);
  return drawCase(choices, policy);
}

}  // namespace wrtcheck::generators
