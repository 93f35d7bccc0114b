import _Differentiation
protocol P { @differentiable(reverse) func f<T: P3>(_ x: T, _ y: any Q) -> Float }
protocol Q { @differentiable(reverse) func g(_ x: Float) -> Float }
protocol P3: Differentiable {}
extension Float: P { func f<T: P3>(_ x: T, _ y: any Q) -> Float { let z = (self, x); return y.g(z.0) } }
extension Float: Q { func g(_ x: Float) -> Float { x } }
extension Float: P3 {}
