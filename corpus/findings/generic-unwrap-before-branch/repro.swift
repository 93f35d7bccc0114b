import _Differentiation
func f(_ x: Float?, _ y: Float, _ z: Float) -> Float { y }
func g<T: Differentiable>(_ x: T?, _ y: @escaping @differentiable(reverse) (T?, T, T) -> T) -> T { y(x, x!, x!) }
func h(_ x: Float?) -> Float { g(x, f) }
do { let d = gradient(at: 2 as Float?, of: h); print((d.value ?? .zero)) }  // expected: 1.0
