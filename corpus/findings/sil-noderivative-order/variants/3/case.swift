import _Differentiation
actor S {}
func probe0(_ value: (@differentiable(reverse) (isolated @noDerivative S, inout Float) -> Void, Float), _ list: Array<(@differentiable(reverse) (isolated @noDerivative S, inout Float) -> Void, Float)>) {}
