import _Differentiation
func f(_ x: Float, _ y: Float) -> Float { 2 * x }
func g(_ x: Float) -> Float { ([2] as [Float]).differentiableReduce(x, f as @differentiable(reverse) (Float, Float) -> Float) }
do {
  let (value, back) = valueWithPullback(at: Float(2), of: g)
  let d = back(1)
  let along = 1 * differential(at: Float(2), of: g)(d)
  print(value, d, along)
}  // expected: 4.0 2.0 4.0
