import _Differentiation
public struct S: Differentiable {
  @differentiable(reverse)
  public var p: Float { didSet {} }
}
