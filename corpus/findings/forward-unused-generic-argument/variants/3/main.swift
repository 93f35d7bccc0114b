import _Differentiation
extension Float { subscript<T: Differentiable>(f x: T) -> Float { get { 2 } set {} } }
func g(_ x: Float) -> Float { var y = x; y[f: x] = 2; return y }
print(gradient(at: Float(2), of: g))  // expected: 1.0
