import _Differentiation
@differentiable(reverse) public func f<T: Differentiable>(_ x: T) -> T { x }
public func g(_ x: @escaping @differentiable(reverse) (Float) -> Float = f) {}
