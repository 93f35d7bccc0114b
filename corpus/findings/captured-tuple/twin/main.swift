import _Differentiation
@differentiable(reverse) func g(_ x: Float, _ y: Float) -> Float {
  let z = (x, y)
  let (a, b) = z
  func f() -> Float { y + b }
  return f()
}
