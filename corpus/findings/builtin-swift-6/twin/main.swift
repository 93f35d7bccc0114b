import _Differentiation
do {
  let (value, back) = valueWithPullback(at: Float(2), of: { (x: Float) -> Float in x })
  let d = back(3)
  print(value, d)
}
