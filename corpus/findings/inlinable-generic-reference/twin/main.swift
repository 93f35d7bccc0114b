import _Differentiation
@differentiable(reverse) public func f<T: Differentiable>(_ x: T) -> T { x }
public func h() -> @differentiable(reverse) (Float) -> Float { f }
@inlinable public func g() -> @differentiable(reverse) (Float) -> Float { h() }
