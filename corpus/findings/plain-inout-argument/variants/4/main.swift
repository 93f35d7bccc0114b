import _Differentiation
@differentiable(reverse) func g(_ x: [Float]) -> Float {
  var y = 2
  func f(_ z: [Float]) -> Float { z[y] }
  return f(x)
}
