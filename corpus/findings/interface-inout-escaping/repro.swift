import _Differentiation
public func f(x: inout @differentiable(reverse) (Float) -> Float) {}
public var probedType0: @differentiable(reverse) (Float) -> Float { return fatalError() }
