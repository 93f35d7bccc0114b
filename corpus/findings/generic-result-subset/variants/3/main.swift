import _Differentiation
@differentiable(reverse) func f<T: Differentiable, U: Differentiable>(_ x: inout Float, _ y: T, _ z: U) -> Float { 2 }
@differentiable(reverse) func g<T: Differentiable>(_ x: T) -> T {
  var y: Float = 3
  _ = f(&y, x, y)
  return x
}
