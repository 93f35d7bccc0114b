import _Differentiation
func stub<R>() -> R { fatalError() }
extension Float {
  subscript<T, U>(x: T, y: Int, z: U) -> Float { get { return stub() } set {} }
  @derivative(of: subscript.set)
  mutating func f<T, U: Differentiable>(newValue: Float, x: T, y: Int, z: U) -> (value: Void, pullback: (inout Float) -> (Float, U.TangentVector)) { return stub() }
}
