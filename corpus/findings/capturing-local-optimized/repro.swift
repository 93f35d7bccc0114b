import _Differentiation
func f(_ x: Int) {}
func h() -> Float {
  var x = 0
  @differentiable(reverse) func g(_ y: Float) -> Float { f(x); return 2 }
  return g(2)
}
