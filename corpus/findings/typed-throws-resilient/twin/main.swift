import _Differentiation
public func f(_ x: Float) -> Float { 2 }
@differentiable(reverse) public func g(_ x: Float) -> Float { f(x) }
