import _Differentiation
struct S<T: Differentiable>: Differentiable { var p: T }
extension S where T.TangentVector == T { @inline(never) func f<U: Differentiable>(_ x: U) -> [T] where U.TangentVector == U { k([self.p, self.p], x) + k([self.p, self.p], x) } }
extension Float {
  @inline(never) init<T: Differentiable>(g x: (T, Bool)) where T.TangentVector == T {
    let y = ([-3, 2.5, 2] as [Float]) + ([3, 5] as [Float])
    let z = S<Float>(p: y[0]).f(x.0)
    self = -1.5 * (z[0] * y[1])
  }
}
func k<T: Differentiable, U: Differentiable>(_ x: [T], _ y: U) -> [T] where T.TangentVector == T, U.TangentVector == U { x }
@inline(never) func h(_ x: Float, _ y: [S<Float>], _ z: Float) -> Float {
  let a = Float(g: (x, true))
  return (4 * z + y[1].p) * a
}
do {
  let (value, back) = valueWithPullback(at: Float(7), [S<Float>(p: -2), S<Float>(p: 0.5)], Float(6), of: h)
  let d = back(-2)
  let along = -2 * differential(at: Float(7), [S<Float>(p: -2), S<Float>(p: 0.5)], Float(6), of: h)(d.0, d.1, d.2)
  print(value, d.0, d.1[0].p, d.1[1].p, d.2, along)
}  // expected: 275.625 0.0 0.0 -22.5 -90.0 8606.25
