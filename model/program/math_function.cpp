#include "model/program/math_function.h"

namespace wrtcheck::program {

const std::vector<MathSignature>& mathSignatures() {
  using enum MathFunction;
  using enum Domain;
  static const std::vector<MathSignature> all{{Exp, "exp", {Real}},
                                              {Exp2, "exp2", {Real}},
                                              {Expm1, "expm1", {Real}},
                                              {Log, "log", {AboveOne}},
                                              {Log2, "log2", {AboveOne}},
                                              {Log10, "log10", {AboveOne}},
                                              {Log1p, "log1p", {AboveOne}},
                                              {Sqrt, "sqrt", {AboveOne}},
                                              {Pow, "pow", {AboveOne, Real}},
                                              {Sin, "sin", {Real}},
                                              {Cos, "cos", {Real}},
                                              {Tan, "tan", {WithinOne}},
                                              {Asin, "asin", {WithinOne}},
                                              {Acos, "acos", {WithinOne}},
                                              {Atan, "atan", {Real}},
                                              {Sinh, "sinh", {Real}},
                                              {Cosh, "cosh", {Real}},
                                              {Tanh, "tanh", {Real}},
                                              {Asinh, "asinh", {Real}},
                                              {Acosh, "acosh", {AboveOne}},
                                              {Atanh, "atanh", {WithinOne}},
                                              {Erf, "erf", {Real}},
                                              {Erfc, "erfc", {Real}},
                                              {Floor, "floor", {Real}},
                                              {Ceil, "ceil", {Real}},
                                              {Round, "round", {Real}},
                                              {Trunc, "trunc", {Real}},
                                              {Fmod, "fmod", {Real, AboveOne}},
                                              {Remainder, "remainder", {Real, AboveOne}},
                                              {Fma, "fma", {Real, Real, Real}}};
  return all;
}

const MathSignature& signatureOf(MathFunction function) {
  return mathSignatures().at(static_cast<std::size_t>(function));
}

}  // namespace wrtcheck::program
