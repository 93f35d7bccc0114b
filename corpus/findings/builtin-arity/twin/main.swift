import _Differentiation
struct S: Differentiable { var x, y, z, a, b, c, u: Float }
func f(_ x: Float, _ y: Float, _ z: Float, _ a: Float, _ b: Float, _ c: Float, _ u: Float) -> Float { a }
do {
  let (value, back) = valueWithPullback(at: S(x: 3, y: 5, z: 2, a: 4, b: 7, c: 2, u: 6)) { f($0.x, $0.y, $0.z, $0.a, $0.b, $0.c, $0.u) }
  let d = back(3)
  print(value, d.x, d.y, d.z, d.a, d.b, d.c, d.u)
}
