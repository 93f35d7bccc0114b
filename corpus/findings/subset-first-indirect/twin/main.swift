import _Differentiation
func first<T: Differentiable, U: Differentiable>(_ x: T, _ y: U) -> T { x }
@differentiable(reverse) func f<T: Differentiable>(_ x: T, _ y: Float) -> (T, Float) { (x, y) }
func g(_ x: Float) -> Float {
  let (y, z) = f(x, first(Float(2), x))
  return y * z
}
print(gradient(at: Float(3), of: g))
