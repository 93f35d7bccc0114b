import _Differentiation
func h<T: Differentiable>(_ y: Float, _ x: T) -> Float where T.TangentVector == Float { y }
@derivative(of: h)
func vjp<T: Differentiable>(_ y: Float, _ x: T) -> (value: Float, pullback: (Float) -> (Float, T.TangentVector)) where T.TangentVector == Float {
  (h(y, x), { seed in (seed, .zero) })
}
extension Float { func f<T: Differentiable>(_ x: T) -> Float where T.TangentVector == Float { h(self, x) } }
func g(_ x: Float, _ y: Float) -> Float { y.f(x) }
do { let d = gradient(at: Float(2), Float(5), of: g); print(d.0, d.1) }  // expected: 0.0 1.0
