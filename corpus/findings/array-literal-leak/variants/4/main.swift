import _Differentiation
@differentiable(reverse) func f(_ x: Float?) -> [Float] {
  if let y = x { return [y, 2] }
  return [2]
}
