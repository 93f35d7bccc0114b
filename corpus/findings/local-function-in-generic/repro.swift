import _Differentiation
func f<T>(x: T) {
  @differentiable(reverse)
  func g(y: inout Float) {}
}
