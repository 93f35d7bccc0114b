import _Differentiation
func f<T: Differentiable>(_ x: T) -> Float { 2 }
print(gradient(at: Float(2), of: { (x: Float) -> Float in f(x) }))
