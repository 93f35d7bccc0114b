import _Differentiation
public func stub<R>() -> R { fatalError() }
@differentiable(reverse)
public func source(x: inout Float) -> (Float, Double?) { return stub() }
public func f(x: @differentiable(reverse) (inout Float) -> (Float, Double?) = source) {}
public var probedType0: @differentiable(reverse) (inout Float) -> (Float, Optional<Double>) { fatalError() }
