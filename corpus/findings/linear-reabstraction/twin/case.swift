import _Differentiation
func stub<R>() -> R { fatalError() }
typealias List<Value> = [Value]
func f<T>() -> @differentiable(_linear) (sending SIMD2<Float>, T) -> List<Float>.TangentVector { fatalError() }
