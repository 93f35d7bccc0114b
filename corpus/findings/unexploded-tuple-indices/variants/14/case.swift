import _Differentiation
func stub<R>() -> R { fatalError() }
extension Float { func f(x: inout (Float, Float)) {} }
extension Float {
  @derivative(of: f, wrt: x)
  func g(x: inout (Float, Float)) -> (value: Void, differential: (inout (Float, Float)) -> Void) { return stub() }
}
