import _Differentiation
func f(_ x: [Float]?) -> Float { 2 }
do {
  let d = gradient(at: [2] as [Float], of: f as @differentiable(reverse) ([Float]) -> Float)
  print(d[0])
}  // expected: 0.0
