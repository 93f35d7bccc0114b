import _Differentiation
public func f(x: @differentiable(reverse) (_: _const Float) -> Float) {}
public var probedType0: @differentiable(reverse) (_: _const Float) -> Float { return fatalError() }
