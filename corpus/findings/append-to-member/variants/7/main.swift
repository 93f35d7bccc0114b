import _Differentiation
func f(_ x: [Float]) -> Float {
  var y = x
  let z = y
  for a in 0..<withoutDerivative(at: z.count) { y = z; y.append(2) }
  return y[0]
}
do { let d = gradient(at: [5, 2] as [Float], of: f); print(d[0], d[1]) }  // expected: 1.0 0.0
