import _Differentiation
@differentiable(reverse) func g<T: Differentiable>(_ x: T) -> T {
  let y: (T, Float) = (x, 2)
  func f(_ z: T) -> T { y.0 }
  return f(x)
}
