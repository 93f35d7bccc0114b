import _Differentiation
struct S: Differentiable {
  var p: Float
  var q: Float
  subscript(f x: Float) -> Float { get { 2 } _modify { yield &self.q } }
}
struct R: Differentiable { var p: Float }
@differentiable(reverse) func g(_ x: R, _ y: S) -> Float {
  var z = y
  z[f: z.p] = 2
  return x.p - z.q
}
