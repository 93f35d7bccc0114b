import _Differentiation
@differentiable(reverse) func f(_ x: @escaping @differentiable(reverse) (Float, [Float]) -> [Float], _ y: Float) -> Float {
  var z = y
  for a in 0..<3 { z = x(4, [y])[0] }
  return z
}
