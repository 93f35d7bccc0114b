import _Differentiation
public protocol P: Differentiable {
  @differentiable(reverse)
  var p: Float { get }
}
public struct S: P { public var p: Float }
