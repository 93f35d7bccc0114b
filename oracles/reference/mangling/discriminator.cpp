#include "oracles/reference/mangling/discriminator.h"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

// Source: SourceFile::getPrivateDiscriminator, which takes the MD5 of RFC 1321.
namespace wrtcheck::mangling {
namespace {

using Digest = std::array<std::uint32_t, 4>;
constexpr std::size_t blockBytes = 64;

std::uint32_t wordAt(std::string_view block, std::size_t position) {
  std::uint32_t word = 0;
  for (std::size_t i = 4; i-- > 0;) {
    word = word << 8U | static_cast<unsigned char>(block[position * 4 + i]);
  }
  return word;
}

void digestBlock(std::string_view block, Digest& digest) {
  constexpr std::array<int, 16> shifts{7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21};
  auto [a, b, c, d] = digest;
  for (std::size_t i = 0; i < blockBytes; ++i) {
    const std::size_t round = i / 16;
    const Digest mixes{(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)};
    const std::array<std::size_t, 4> words{i, 5 * i + 1, 3 * i + 5, 7 * i};
    const auto sine =
        static_cast<std::uint32_t>(std::ldexp(std::abs(std::sin(static_cast<double>(i + 1))), 32));
    const std::uint32_t sum = a + mixes.at(round) + sine + wordAt(block, words.at(round) % 16);
    a = d;
    d = c;
    c = b;
    b += std::rotl(sum, shifts.at(round * 4 + i % 4));
  }
  digest = {digest[0] + a, digest[1] + b, digest[2] + c, digest[3] + d};
}

Digest md5(std::string message) {
  const std::uint64_t bits = std::uint64_t{8} * message.size();
  message += '\x80';
  while (message.size() % blockBytes != blockBytes - sizeof bits) message += '\0';
  for (std::size_t i = 0; i < sizeof bits; ++i) message += static_cast<char>(bits >> (8 * i));
  Digest digest{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
  for (std::size_t at = 0; at < message.size(); at += blockBytes) {
    digestBlock(std::string_view(message).substr(at, blockBytes), digest);
  }
  return digest;
}

}  // namespace

std::string privateDiscriminator(std::string_view module, std::string_view path) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string text = "_";
  for (std::uint32_t word : md5(std::string(module).append(path.substr(path.rfind('/') + 1)))) {
    for (int i = 0; i < 4; ++i, word >>= 8U) {
      text += digits[word >> 4U & 0xfU];
      text += digits[word & 0xfU];
    }
  }
  return text;
}

}  // namespace wrtcheck::mangling
