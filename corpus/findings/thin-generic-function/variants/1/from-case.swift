import _Differentiation
func f<T>(x: @convention(thin) @differentiable(reverse) (Float) -> T) {}
