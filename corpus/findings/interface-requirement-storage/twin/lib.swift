import _Differentiation
public protocol P: Differentiable { @differentiable(reverse) func f(_ x: Self) -> Self }

