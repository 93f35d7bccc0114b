import _Differentiation
func f<T: Differentiable>(_ x: borrowing T) -> T { (copy x) }
extension Float { func g(_ x: Float) -> Float { f(x) } }
print(gradient(at: Float(2), of: Float(7).g))  // expected: 1.0
