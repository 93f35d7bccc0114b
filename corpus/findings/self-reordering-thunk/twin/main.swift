import _Differentiation
func h(_ y: inout Float, _ x: Float, _ newValue: Float) { y += x }
@derivative(of: h)
func vjp(_ y: inout Float, _ x: Float, _ newValue: Float) -> (value: (), pullback: (inout Float) -> (Float, Float)) {
  (h(&y, x, newValue), { dy in (dy, .zero) })
}
extension Float { subscript(f x: Float) -> Float { get { 2 } set { h(&self, x, newValue) } } }
func g(_ x: Float) -> Float { var y = x; y[f: y] = 2; return y }
print(gradient(at: Float(2), of: g))  // expected: 2.0
