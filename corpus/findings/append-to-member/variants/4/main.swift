import _Differentiation
@differentiable(reverse) func f(_ x: [Float], _ y: inout [[Float]]) -> Float {
  y.append(x)
  return 2
}
func g(_ x: Float) -> Float { var y: [[Float]] = [[4, x], [2]]; _ = f(y[1], &y); return y[0][1] }
print(gradient(at: Float(2), of: g))  // expected: 1.0
