#include "generators/signature/bytes.h"

#include "generators/signature/grammar/grammar.h"

namespace wrtcheck::generators {
namespace {

class ByteChoices final : public ProportionalChoices {
 public:
  explicit ByteChoices(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

 private:
  std::uint32_t next() override {
    const std::uint32_t high = nextByte();
    return high << 24U | nextByte() << 16U;
  }

  std::uint32_t nextByte() {
    if (rest_.empty()) return 0;
    const std::uint8_t byte = rest_.front();
    rest_ = rest_.subspan(1);
    return byte;
  }

  std::span<const std::uint8_t> rest_;
};

}  // namespace

ast::Case fromBytes(std::span<const std::uint8_t> bytes, const Policy& policy) {
  ByteChoices choices(bytes);
  return drawCase(choices, policy);
}

}  // namespace wrtcheck::generators
