import _Differentiation
protocol P: Differentiable { @differentiable(reverse) func f<T: Differentiable>(_ x: T...) -> T }
extension Float: P { func f<T: Differentiable>(_ x: T...) -> T { x[0] } }
