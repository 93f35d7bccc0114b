import _Differentiation
protocol P: Differentiable { func f<T: Q>(_ x: T) }
protocol Q: Differentiable {}
extension Float: P { func f<T: Q>(_ x: T) { @differentiable(reverse) func g(_ y: Float) -> Float { 2 } } }
extension Float: Q {}
