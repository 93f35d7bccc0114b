import _Differentiation
func probe0(_ value: Optional<@differentiable(reverse) (Optional<SIMD4<Double>>) -> Float>, _ list: Array<Optional<@differentiable(reverse) (Optional<SIMD4<Double>>) -> Float>>) {}
