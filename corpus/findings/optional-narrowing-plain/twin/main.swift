import _Differentiation
func f(_ x: Float?) -> Float { 2 }
func wrap<T: Differentiable>(_ x: T) -> T? { x }
print(gradient(at: Float(2), of: { (x: Float) -> Float in f(wrap(x)) }))
