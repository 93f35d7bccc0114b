import _Differentiation
func f(x: (@differentiable(reverse) (SIMD4<Double>?) -> Float)?) {}
