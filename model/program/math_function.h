#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace wrtcheck::program {

// The functions of the C library for which Swift's has derivatives.
enum class MathFunction : std::uint8_t {
  Exp,
  Exp2,
  Expm1,
  Log,
  Log2,
  Log10,
  Log1p,
  Sqrt,
  Pow,
  Sin,
  Cos,
  Tan,
  Asin,
  Acos,
  Atan,
  Sinh,
  Cosh,
  Tanh,
  Asinh,
  Acosh,
  Atanh,
  Erf,
  Erfc,
  Floor,
  Ceil,
  Round,
  Trunc,
  Fmod,
  Remainder,
  Fma,
};

// Where an argument has to lie.
enum class Domain : std::uint8_t { Real, AboveOne, WithinOne };

struct MathSignature {
  MathFunction function;
  std::string_view name;
  std::vector<Domain> parameters;
};

// In the order of the enum.
[[nodiscard]] const std::vector<MathSignature>& mathSignatures();
[[nodiscard]] const MathSignature& signatureOf(MathFunction function);

}  // namespace wrtcheck::program
