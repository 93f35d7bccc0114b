import _Differentiation
@differentiable(reverse) func f(_ x: Float, _ y: Float, _ z: @escaping @differentiable(reverse) (Float, Float) -> Float) -> Float {
  if 2 < y { fatalError() }
  return [x].differentiableReduce(x, z)
}
