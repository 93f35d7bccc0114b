import _Differentiation
public protocol P: Differentiable { @differentiable(reverse) subscript(f x: Self) -> Self { get } }
