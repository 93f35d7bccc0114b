import _Differentiation
@differentiable(reverse) func g(_ x: Float, _ y: Float) -> Float {
  let z = (x, y)
  let (a, b) = z
  func f() -> Float { y + (a, b).1 }
  return f()
}
