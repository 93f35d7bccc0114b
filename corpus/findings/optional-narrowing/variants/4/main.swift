import _Differentiation
func f(_ x: Float, _ y: [Float]?) -> Float { 4 * 2 + 7 * x + -2 * 2 }
do {
  let (value, d) = valueWithGradient(at: Float(5), [-1.5, 7, 0.5] as [Float], of: f as @differentiable(reverse) (Float, [Float]) -> Float)
  print(value, d.0, d.1[0], d.1[1], d.1[2])
}  // expected: 39.0 7.0 0.0 0.0 0.0
