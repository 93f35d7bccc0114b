import _Differentiation
@differentiable(reverse) public func h(_ x: Float) -> Float {
  @differentiable(reverse) func f(_ y: Float) -> Float { 2 }
  return f(x)
}
@differentiable(reverse) @inlinable public func g(_ x: Float) -> Float { h(x) }
