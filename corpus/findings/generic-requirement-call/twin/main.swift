import _Differentiation
protocol P { @differentiable(reverse) func f<T: Differentiable>(_ x: T) -> T }
extension Float: P { func f<T: Differentiable>(_ x: T) -> T { x } }
func g(_ x: Float) -> Float { Float(2).f(x) }
print(gradient(at: Float(2), of: g))  // expected: 1.0
