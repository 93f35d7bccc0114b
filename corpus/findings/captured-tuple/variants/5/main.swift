import _Differentiation
func f(_ x: Float) -> (Float, Float) { (2, 2) }
@differentiable(reverse) func h(_ x: Float) -> Float {
  let y = f(x)
  func g() -> (Float, Float) { y }
  return g().0
}
