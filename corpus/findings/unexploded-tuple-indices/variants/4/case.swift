import _Differentiation
extension Float {
  @differentiable(reverse)
  mutating func f<T>(x: inout (Float, T)) {}
}
