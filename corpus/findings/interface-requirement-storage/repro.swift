import _Differentiation
public protocol P: Differentiable {
  @differentiable(reverse)
  subscript() -> Float { get }
}
