import _Differentiation
func f(_ x: C) -> Float { 2 }
do {
  let d = gradient(at: C(p: 2), of: f)
  var moved0 = C(p: 2); moved0.move(by: d)
  print(moved0.p)
}  // expected: 2.0
