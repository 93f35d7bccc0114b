import _Differentiation
func f(_ x: Float, _ y: [Float]) -> Float { 2 }
func g(_ x: Float) -> Float {
  var y = [x]
  return (f as @differentiable(reverse) (Float, [Float]) -> Float)(2, y)
}
print(gradient(at: Float(2), of: g))  // expected: 0.0
