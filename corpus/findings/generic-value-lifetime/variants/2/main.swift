import _Differentiation
func f(_ x: Float?, _ y: @escaping @differentiable(reverse) (Float) -> Float) -> Float {
  if let z = x { return y(z) }
  return 2
}
extension Optional<Float> { func g(_ x: Float) -> Float { 2 } }
@differentiable(reverse) func h(_ x: Float?) -> Float { f(x, (6 as Float?).g) }
