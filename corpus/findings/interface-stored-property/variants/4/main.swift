import _Differentiation
import lib
@differentiable(reverse) public func f(_ x: C) -> Float { x.p }
