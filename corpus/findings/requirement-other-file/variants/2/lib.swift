import _Differentiation
protocol P: Differentiable {
  @differentiable(reverse) subscript(f x: Self) -> Self { get }
  @differentiable(reverse) subscript(g x: Float) -> Float { get }
}
extension Float: P { subscript(f x: Float) -> Float { 2 }; subscript(g x: Float) -> Float { 2 } }
