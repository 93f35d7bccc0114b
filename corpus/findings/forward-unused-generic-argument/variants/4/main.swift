import _Differentiation
protocol P: Differentiable { @differentiable(reverse) func f<T: Q>(_ x: consuming T) -> Float }
protocol Q: Differentiable {}
extension Float: P { func f<T: Q>(_ x: consuming T) -> Float { 2 } }
