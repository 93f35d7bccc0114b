import _Differentiation
func first<T: Differentiable, U: Differentiable>(_ x: T, _ y: U) -> T { x }
func f(_ x: Float) -> (Float, Float) { (first(5, x), x) }
func g(_ x: Float) -> Float { let y = f(x); return y.1 }
print(gradient(at: Float(2), of: g))  // expected: 1.0
