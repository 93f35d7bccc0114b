import _Differentiation
func f<T>(x: @differentiable(reverse) (inout (Optional<T>, Float)) -> Float) {}
