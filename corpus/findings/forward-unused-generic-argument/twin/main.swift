import _Differentiation
extension Float { subscript<T: Differentiable>(f x: T) -> Float { get { 2 } set { h(&self, x, newValue) } } }
func h<T: Differentiable>(_ x: inout Float, _ y: T, _ z: Float) {}
func g(_ x: Float) -> Float { var y = x; y[f: x] = 2; return y }
print(gradient(at: Float(2), of: g))  // expected: 1.0
