import _Differentiation
protocol P { @differentiable(reverse) func f<T: Q>(_ x: T) -> Float }
protocol Q: Differentiable { @differentiable(reverse) func g(_ x: any P3) -> Self }
protocol P3 {}
extension Float: P { func f<T: Q>(_ x: T) -> Float { _ = x.g(Float(2) as any P3); return 2 } }
extension Float: Q { func g(_ x: any P3) -> Float { 2 } }
extension Float: P3 {}
