import _Differentiation
struct S: Differentiable { var p: Float; var q: Float }
func f(_ x: S?) -> Float { x!.p + x!.q }
do {
  let d = gradient(at: S(p: 2, q: 2) as S?, of: f)
  print((d.value ?? .zero).p, (d.value ?? .zero).q)
}  // expected: 1.0 1.0
