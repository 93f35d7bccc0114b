import _Differentiation
public struct S: Differentiable {
  var q: Float
  @differentiable(reverse)
  public var p: Float { get { return q } _modify { yield &q } }
}
