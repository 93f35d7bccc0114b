import _Differentiation
protocol P: Differentiable { @differentiable(reverse) func f() -> Float }
extension SIMD2<Float>: P {}
extension P { @differentiable(reverse) func f() -> Float { 2 } }
