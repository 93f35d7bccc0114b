import _Differentiation
@differentiable(reverse) public func f<T: Differentiable>(_ x: T) -> Float { 2 }
public func g(_ x: @escaping @differentiable(reverse) (Float) -> Float = f) {}
