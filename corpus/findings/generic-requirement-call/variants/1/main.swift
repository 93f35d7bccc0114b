import _Differentiation
protocol P { @differentiable(reverse) func f<T: Q>(_ x: T) -> T }
protocol Q: Differentiable {}
extension Float: P { func f<T: Q>(_ x: T) -> T { x } }
extension Float: Q {}
func g(_ x: Float) -> Float { (Float(2) as any P).f(x) }
print(gradient(at: Float(2), of: g))  // expected: 1.0
