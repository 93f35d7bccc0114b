import _Differentiation
public protocol P {}
@differentiable(reverse) public func f<S: P, T: Differentiable>(_ s: S, _ x: T) -> Float { 2 }
