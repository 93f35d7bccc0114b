import _Differentiation
extension Float { @differentiable(reverse) init<T: Differentiable>(f x: T) { self = 2 } }
