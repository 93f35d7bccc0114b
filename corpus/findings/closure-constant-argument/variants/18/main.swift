import _Differentiation
protocol P: Differentiable { @differentiable(reverse, wrt: self) func f<T: Q>(_ x: T, _ y: @escaping @differentiable(reverse) (T, T, Self) -> T) -> T }
protocol Q: Differentiable {}
extension Float: P { func f<T: Q>(_ x: T, _ y: @escaping @differentiable(reverse) (T, T, Float) -> T) -> T { y(x, x, self) } }
extension Float: Q {}
