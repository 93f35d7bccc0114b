import _Differentiation
struct S<T: Differentiable>: Differentiable { var p: T }
@differentiable(reverse) func f<T: Differentiable>(_ x: S<T>, _ y: Float) -> S<Float> where T.TangentVector == Float { S<Float>(p: y) }
