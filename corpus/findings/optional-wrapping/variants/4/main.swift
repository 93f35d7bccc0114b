import _Differentiation
extension Float { @differentiable(reverse) init?(f x: Float?) { guard let made = x else { return nil }; self = made } }
