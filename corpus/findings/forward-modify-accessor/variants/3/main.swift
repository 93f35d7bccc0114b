import _Differentiation
extension Float { var f: Float { get { 2 } _modify { yield &self } } }
func g(_ x: Float) -> Float { var y = x; y.f *= x; return y }
print(gradient(at: Float(7), of: g))  // expected: 14.0
