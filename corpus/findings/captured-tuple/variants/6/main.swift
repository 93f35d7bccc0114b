import _Differentiation
@differentiable(reverse) func g(_ x: Float, _ y: Float) -> Float {
  let z = (x, y)
  func f() -> Float { y + z.1 }
  return f()
}
