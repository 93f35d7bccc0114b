import _Differentiation
import lib
@differentiable(reverse) public func f(_ x: Float) -> Float { S(p: x).p }
