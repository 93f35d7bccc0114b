import _Differentiation
func stub<R>() -> R { fatalError() }
struct S { static func source(x: Float?) throws -> Float { return stub() } }
func f() -> @differentiable(reverse) (Float?) throws -> Float { return S.source }
