import _Differentiation
protocol P {}
protocol Q: Differentiable {}
extension Float: P {}
extension Float: Q {}
extension P { @differentiable(reverse) func f<T: Q>(_ x: T, _ y: @escaping @differentiable(reverse) (Float, T) -> T) -> T { y(2, x) } }
