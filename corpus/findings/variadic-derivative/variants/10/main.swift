import _Differentiation
protocol P: Differentiable { @differentiable(reverse) func f<T: Q>(_ x: [T], _ y: T...) -> T }
protocol Q: Differentiable {}
extension Float: P { func f<T: Q>(_ x: [T], _ y: T...) -> T { x[0] } }
extension Float: Q {}
