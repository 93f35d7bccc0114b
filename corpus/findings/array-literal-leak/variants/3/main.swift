import _Differentiation
@differentiable(reverse) func f(_ x: Float) -> [Float] {
  for y in 0..<1 { return [2] }
  return [x, 6, 2]
}
