import _Differentiation
@differentiable(reverse) func f(_ x: Float, _ y: [Float]?) -> Float {
  var z = (y, x)
  return z.0![0]
}
