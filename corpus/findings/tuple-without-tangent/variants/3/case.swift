import _Differentiation
func f(g: @differentiable(reverse) (Float...) -> ([Int], Float, Float)) {}
