import _Differentiation
struct S: Differentiable {
  var q: Float
  @differentiable(reverse)
  var p: Float { get { return q } _modify { yield &q } }
}
