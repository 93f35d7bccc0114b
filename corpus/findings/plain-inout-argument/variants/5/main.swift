import _Differentiation
@differentiable(reverse) func g<T: Differentiable>(_ x: T) -> T {
  var y = 0
  func f(_ z: T) { _ = y }
  f(x)
  return x
}
