import _Differentiation
public func stub<R>() -> R { fatalError() }
@differentiable(reverse)
public func f(x: Float) -> Float { return stub() }
