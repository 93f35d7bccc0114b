import _Differentiation
extension Float { subscript(f x: Float) -> Float { get { 2 } set { self += x } } }
func g(_ x: Float) -> Float { var y: Float = 2; y[f: x] += true ? x : y; return y }
print(gradient(at: Float(7), of: g))  // expected: 1.0
