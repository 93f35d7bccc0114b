import _Differentiation
struct S: Differentiable { var p: [Float]; var q: Float? }
func h(_ x: S) -> Float { x.q! }
func f(_ x: S) -> Float { [x.p[1], h(x), h(x)][1] }
do {
  let d = gradient(at: S(p: [2, 2], q: 3), of: f)
  print(d.p[0], d.p[1], (d.q.value ?? .zero))
}  // expected: 0.0 0.0 1.0
