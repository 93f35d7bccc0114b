import _Differentiation
import lib
@differentiable(reverse) public func h(_ x: Float) -> Float { g(Float(4), x) }
