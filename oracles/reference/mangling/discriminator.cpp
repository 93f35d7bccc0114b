#include "oracles/reference/mangling/discriminator.h"

#include <fmt/ranges.h>
#include <md5.h>

#include <array>
#include <cstdint>

namespace wrtcheck::mangling {

// Source: SourceFile::getPrivateDiscriminator.
std::string privateDiscriminator(std::string_view module, std::string_view path) {
  MD5_CTX context;
  MD5Init(&context);
  for (const std::string_view part : {module, path.substr(path.rfind('/') + 1)}) {
    MD5Update(&context, reinterpret_cast<const std::uint8_t*>(part.data()), part.size());
  }
  std::array<std::uint8_t, MD5_DIGEST_LENGTH> digest{};
  MD5Final(digest.data(), &context);
  return fmt::format("_{:02X}", fmt::join(digest, ""));
}

}  // namespace wrtcheck::mangling
