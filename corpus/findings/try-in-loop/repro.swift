import _Differentiation
@differentiable(reverse) func f(_ x: Float?) -> Float {
  var y: Float = 2
  for z in 0..<3 { y += x ?? 2 }
  return y
}
