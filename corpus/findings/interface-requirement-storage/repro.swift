import _Differentiation
import lib
@differentiable(reverse) public func g<T: P>(_ x: T) -> T { x[f: x] }
