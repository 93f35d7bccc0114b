import _Differentiation
protocol P: Differentiable { func f() -> Float? }
extension Float: P { @differentiable(reverse) func f() -> Float? { self } }
