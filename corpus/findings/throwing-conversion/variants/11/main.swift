import _Differentiation
func f(_ x: Float) -> Float { 2 }
extension Float { func g(_ x: Float) -> (Float, Float) { (2, 2) } }
extension Float { @derivative(of: g) func vjp2(_ x: Float) -> (value: (Float, Float), pullback: (Float, Float) -> (Float, Float)) { (self.g(x), { seed1, seed2 in (.zero, .zero) }) } }
@differentiable(reverse) func h(_ x: Float, _ y: Float) -> Float {
  let z: @differentiable(reverse) (Float) -> Float = f
  let a = x.g(y)
  return 7 * a.0
}
