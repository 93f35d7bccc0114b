import _Differentiation
@differentiable(reverse) public func f(_ x: Float?) -> Float { 2 }
@differentiable(reverse) @inlinable public func g(_ x: Float?) -> Float {
  if let y = x { return 2 }
  return f(h(nil, x))
}
@differentiable(reverse, wrt: y) public func h(_ x: Float?, _ y: Float?) -> Float? { x }
