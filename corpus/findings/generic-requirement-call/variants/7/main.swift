import _Differentiation
protocol P: Differentiable { @differentiable(reverse) func f<T: Q>(_ x: T) -> Self }
protocol Q: Differentiable {}
extension Float: P { func f<T: Q>(_ x: T) -> Float { 2 } }
extension Float: Q {}
func g<T: P>(_ x: T, _ y: Float) -> T { x.f(y) }
do { let d = gradient(at: Float(2), Float(2), of: g); print(d.0, d.1) }  // expected: 0.0 0.0
