import _Differentiation
func identity<T: Differentiable>(_ x: T) -> T { x }
func f(_ x: Float?) -> Float { identity(x)! + identity(x)! }
do { let d = gradient(at: 2 as Float?, of: f); print((d.value ?? .zero)) }  // expected: 2.0
