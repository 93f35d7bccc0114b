import _Differentiation
public func f(_ x: Float) { if 2 < x { fatalError() } }
public func g(_ x: Float, _ y: [Float], _ z: @escaping @differentiable(reverse) (Float, Float) -> Float) -> Float {
  f(x)
  return y.differentiableReduce(x, z)
}
