import _Differentiation
func f<T: Differentiable>(_ x: T, _ y: @escaping @differentiable(reverse) (T, T, T) -> T = { (z: T, a: T, b: T) -> T in b }) -> T where T.TangentVector == Float { y(x, x, x) }
func g(_ x: Float) -> Float { f(x) }
print(gradient(at: Float(2), of: g))  // expected: 1.0
