import _Differentiation
import lib
@differentiable(reverse) public func h(_ x: Float) -> Float { g(x, Float(2)) }
