#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string_view>

// What libFuzzer checks on each input, and tests on the stored ones.
namespace wrtcheck::fuzz {

using Bytes = std::span<const std::uint8_t>;

// A property does not hold. The message shows the input as Swift or as a symbol.
class Violation : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

// Each takes any bytes, and says whether they got as far as a comparison. Any exception is a bug.

// Of the case that the bytes stand for: the model and the reference agree in every dialect.
bool fuzzRules(Bytes bytes);
// Of that case: its symbols remangle to themselves, and its types come back from their manglings.
bool fuzzMangling(Bytes bytes);
// A symbol is refused, or it prints, and remangles to one that means the same.
bool fuzzDemangler(Bytes bytes);
// Source is refused, or it can be judged, mangled, printed and parsed again.
bool fuzzParser(Bytes bytes);
// Every reader of a compiler's output takes any text.
bool fuzzReaders(Bytes bytes);
// Of the program that the bytes stand for, as choices or in its stored form: it reads back, its
// shrinks are smaller, and its rewrites keep the evaluator's answer.
bool fuzzPrograms(Bytes bytes);

struct Target {
  std::string_view name;  // Also that of its folder in corpus/fuzz.
  bool (*run)(Bytes);
};

inline constexpr Target targets[] = {{"rules", fuzzRules},         {"mangling", fuzzMangling},
                                     {"demangler", fuzzDemangler}, {"parser", fuzzParser},
                                     {"readers", fuzzReaders},     {"programs", fuzzPrograms}};

[[nodiscard]] constexpr const Target& targetNamed(std::string_view name) {
  for (const Target& target : targets) {
    if (target.name == name) return target;
  }
  throw std::invalid_argument("no fuzz target has that name");
}

[[nodiscard]] inline std::string_view asText(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace wrtcheck::fuzz
