import _Differentiation
protocol P: Differentiable { func f() }
extension Float: P {
  func f() {
    var x: @differentiable(reverse) (Float) -> Float = g
    @differentiable(reverse) func h(_ y: Float) -> Float { x(y) }
    _ = (h as @differentiable(reverse) (Float) -> Float)(2)
  }
}
func g(_ x: Float) -> Float { x }
