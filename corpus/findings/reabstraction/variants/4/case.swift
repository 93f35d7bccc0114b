import _Differentiation
func stub<R>() -> R { fatalError() }
struct PointWithPoint {}
func f() -> @differentiable(reverse) (inout Float?) -> Float { return stub() }
