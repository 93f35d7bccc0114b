import _Differentiation
func f(_ x: @escaping @differentiable(reverse) (Double) -> Float, _ y: consuming (Float, Float)) { _ = x(Double((copy y).1)) }
