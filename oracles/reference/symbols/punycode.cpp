#include "oracles/reference/symbols/punycode.h"

#include <utf8.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "oracles/reference/symbols/identifiers.h"

namespace wrtcheck::symbols {
namespace {

constexpr std::string_view punyDigits = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJ";
constexpr std::uint64_t punyBase = punyDigits.size();
constexpr std::uint64_t initialBias = 72;
constexpr char32_t firstNonAscii = 0x80;
constexpr char32_t movedAscii = 0xD800;

bool isScalar(std::uint64_t point) {
  return point < 0xD800 || (point > 0xDFFF && point <= 0x10FFFF);
}

// A Fenwick tree of marked positions. The loops of the RFC take quadratic time without it.
class Marks {
 public:
  explicit Marks(std::size_t size) : sums_(size + 1) {}

  void mark(std::size_t position) {
    for (std::size_t i = position + 1; i < sums_.size(); i += i & -i) ++sums_[i];
  }
  [[nodiscard]] std::size_t countBefore(std::size_t position) const {
    std::size_t count = 0;
    for (std::size_t i = position; i > 0; i -= i & -i) count += sums_[i];
    return count;
  }
  // The unmarked position that has `rank` unmarked ones before it.
  [[nodiscard]] std::size_t unmarked(std::size_t rank) const {
    std::size_t position = 0;
    for (std::size_t step = std::bit_floor(sums_.size()); step > 0; step /= 2) {
      if (position + step >= sums_.size() || step - sums_[position + step] > rank) continue;
      position += step;
      rank -= step - sums_[position];
    }
    return position;
  }

 private:
  std::vector<std::size_t> sums_;
};

std::uint64_t threshold(std::uint64_t k, std::uint64_t bias) {
  return k <= bias ? 1 : std::min<std::uint64_t>(k - bias, 26);
}

std::uint64_t adaptBias(std::uint64_t delta, std::uint64_t points, bool first) {
  delta /= first ? 700 : 2;
  delta += delta / points;
  std::uint64_t k = 0;
  for (; delta > (punyBase - 1) * 26 / 2; k += punyBase) delta /= punyBase - 1;
  return k + punyBase * delta / (delta + 38);
}

void appendDelta(std::uint64_t delta, std::uint64_t bias, std::string& out) {
  for (std::uint64_t k = punyBase; delta >= threshold(k, bias); k += punyBase) {
    const std::uint64_t t = threshold(k, bias);
    out += punyDigits[t + (delta - t) % (punyBase - t)];
    delta = (delta - t) / (punyBase - t);
  }
  out += punyDigits[delta];
}

std::optional<std::uint64_t> takeDelta(std::string_view& rest, std::uint64_t bias) {
  constexpr std::uint64_t maxWeight = std::uint64_t{1} << 48;
  std::uint64_t delta = 0;
  std::uint64_t weight = 1;
  for (std::uint64_t k = punyBase; !rest.empty() && weight < maxWeight; k += punyBase) {
    const std::size_t digit = punyDigits.find(rest.front());
    if (digit == std::string_view::npos) break;
    rest.remove_prefix(1);
    delta += digit * weight;
    if (digit < threshold(k, bias)) return delta;
    weight *= punyBase - threshold(k, bias);
  }
  return std::nullopt;
}

std::optional<std::u32string> codePoints(std::string_view text) {
  if (!utf8::is_valid(text)) return std::nullopt;
  std::u32string points = utf8::utf8to32(text);
  for (char32_t& point : points) {
    if (point < firstNonAscii && !isSymbolCharacter(static_cast<char>(point))) point += movedAscii;
  }
  return points;
}

}  // namespace

bool needsPunycode(std::string_view identifier) {
  return (!identifier.empty() && isDigit(identifier.front())) ||
         !std::ranges::all_of(identifier, isSymbolCharacter);
}

std::optional<std::string> encodePunycode(std::string_view text) {
  const auto points = codePoints(text);
  if (!points) return std::nullopt;
  std::string out;
  Marks placed(points->size());
  std::vector<std::pair<char32_t, std::size_t>> insertions;
  for (std::size_t position = 0; position < points->size(); ++position) {
    const char32_t point = (*points)[position];
    if (point >= firstNonAscii) {
      insertions.emplace_back(point, position);
      continue;
    }
    out += static_cast<char>(point);
    placed.mark(position);
  }
  const std::size_t basic = out.size();
  if (basic > 0) out += '_';
  std::ranges::sort(insertions);
  std::uint64_t bias = initialBias;
  std::uint64_t length = basic;
  std::uint64_t cursor = 0;
  char32_t previous = firstNonAscii;
  for (const auto& [point, position] : insertions) {
    const std::uint64_t rank = placed.countBefore(position);
    const std::uint64_t delta = (point - previous) * ++length + rank - cursor;
    appendDelta(delta, bias, out);
    bias = adaptBias(delta, length, length == basic + 1);
    placed.mark(position);
    cursor = rank + 1;
    previous = point;
  }
  return out;
}

std::optional<std::string> decodePunycode(std::string_view encoded) {
  std::vector<std::pair<char32_t, std::size_t>> insertions;
  if (const std::size_t delimiter = encoded.rfind('_'); delimiter != std::string_view::npos) {
    for (const char c : encoded.substr(0, delimiter)) {
      if (static_cast<unsigned char>(c) >= firstNonAscii) return std::nullopt;
      insertions.emplace_back(c, insertions.size());
    }
    encoded.remove_prefix(delimiter + 1);
  }
  std::uint64_t bias = initialBias;
  std::uint64_t point = firstNonAscii;
  for (std::uint64_t cursor = 0; !encoded.empty(); ++cursor) {
    const auto delta = takeDelta(encoded, bias);
    if (!delta) return std::nullopt;
    const std::uint64_t length = insertions.size() + 1;
    bias = adaptBias(*delta, length, cursor == 0);
    point += (cursor + *delta) / length;
    cursor = (cursor + *delta) % length;
    const bool moved = point >= movedAscii && point < movedAscii + firstNonAscii;
    if (!moved && !isScalar(point)) return std::nullopt;
    insertions.emplace_back(moved ? point - movedAscii : point, cursor);
  }
  // Taken backwards, each insertion goes into the free place of its rank.
  std::u32string points(insertions.size(), 0);
  Marks taken(points.size());
  for (; !insertions.empty(); insertions.pop_back()) {
    const std::size_t position = taken.unmarked(insertions.back().second);
    points[position] = insertions.back().first;
    taken.mark(position);
  }
  return utf8::utf32to8(points);
}

}  // namespace wrtcheck::symbols
