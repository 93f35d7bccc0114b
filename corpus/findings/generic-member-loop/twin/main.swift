import _Differentiation
protocol P: Differentiable {}
extension Float: P {}
func h<S: P, T: Differentiable>(_ s: S, _ x: T) -> T { for y in 0..<2 {}; return x }
extension P { func f<T: Differentiable>(_ x: T) -> T { h(self, x) } }
func g(_ x: Float, _ y: Float) -> Float { x.f(y) }
do { let d = gradient(at: Float(4), Float(2), of: g); print(d.0, d.1) }  // expected: 0.0 1.0
