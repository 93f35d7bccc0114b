import _Differentiation
extension Array { @differentiable(reverse where Element == Float) init(f x: [Element]) { self = x } }
