import _Differentiation
@differentiable(reverse) func f<T: Differentiable>(_ x: borrowing T, _ y: T) -> T {
  var z = (copy x)
  z = y
  return z
}
