import _Differentiation
public func h() { @differentiable(reverse) func f(_ x: Float) -> Float { 2 } }
@inlinable public func g() { h() }
