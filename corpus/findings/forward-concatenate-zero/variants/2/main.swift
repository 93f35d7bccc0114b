import _Differentiation
func f(_ x: [Float]) -> Float { (x + ([2] as [Float]))[1] }
do {
  let (value, back) = valueWithPullback(at: [2] as [Float], of: f)
  let d = back(1)
  let along = 1 * differential(at: [2] as [Float], of: f)(d)
  print(value, d[0], along)
}  // expected: 2.0 0.0 0.0
