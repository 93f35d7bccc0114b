import _Differentiation
extension Float { subscript<T: Differentiable>(f x: T) -> T { get { x } set {} } }
@differentiable(reverse) func g(_ x: Float) -> Float { var y = x; y[f: y] = y[f: y] * 2; return y }
