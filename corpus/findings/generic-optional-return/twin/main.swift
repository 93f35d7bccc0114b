import _Differentiation
func g<T: Differentiable>(_ x: T) -> T? { x }
@differentiable(reverse) func f<T: Differentiable>(_ x: T, _ y: inout T?) -> T? {
  if let z = y { return y }
  return g(x)
}
