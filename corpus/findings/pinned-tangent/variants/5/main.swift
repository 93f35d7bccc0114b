import _Differentiation
func f(_ x: Float, _ y: Float, _ z: Float) -> Float { 2 }
func g<T: Differentiable>(_ x: T, _ y: @escaping @differentiable(reverse) (T, T, T) -> T) -> T where T.TangentVector == Float { y(x, x, x) }
func h(_ x: Float) -> Float { g(x, f) }
print(gradient(at: Float(2), of: h))  // expected: 0.0
