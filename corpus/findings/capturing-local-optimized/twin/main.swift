import _Differentiation
func f(_ x: Int) {}
func h() -> Float {
  var x = 0
  @differentiable(reverse) func g(_ y: Float, _ z: Int) -> Float { f(z); return 2 }
  return g(2, x)
}
