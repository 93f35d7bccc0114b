import _Differentiation
func g<T: Differentiable>(_ x: T) -> @differentiable(reverse) (@noDerivative Float, T) -> T {
  @differentiable(reverse) func f(_ y: Float, _ z: T) -> T { z }
  return f
}
