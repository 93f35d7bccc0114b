import _Differentiation
import lib
@differentiable(reverse) public func f(_ x: S) -> Float { x.p }
