import _Differentiation
func add<V: SIMD & Differentiable>(_ x: V, _ y: V) -> V
where V.Scalar: BinaryFloatingPoint & Differentiable, V.TangentVector: SIMD, V.TangentVector.Scalar: BinaryFloatingPoint { x + y }
@differentiable(reverse) func f(_ x: SIMD2<Float>) -> SIMD2<Float> { add(x, x) }
