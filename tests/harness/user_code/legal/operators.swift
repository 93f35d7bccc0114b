import _Differentiation
prefix operator √
infix operator <+>
infix operator .*
struct V<T>: Differentiable { var x: Float }
extension V where T == Float {
  @differentiable(reverse) static func * (a: V, b: V) -> V { V(x: a.x * b.x) }
  @differentiable(reverse) static func <+> (a: V, b: V) -> V { V(x: a.x * b.x) }
  @differentiable(reverse) static func .* (a: V, b: V) -> V { V(x: a.x * b.x) }
  @differentiable(reverse) static prefix func √ (a: V) -> V { a }
  @differentiable(reverse) static func > (a: V, b: Float) -> V { a }
  @differentiable(reverse) var y: Float { x }
  @differentiable(reverse) subscript(i: Int) -> Float { x }
  @differentiable(reverse) init(z: Float) { x = z }
}
extension V { @differentiable(reverse) fileprivate static func / (a: V, b: V) -> V { a } }
@differentiable(reverse) prefix func √ (a: Float) -> Float { a }
@differentiable(reverse) func <+> <T: Differentiable>(a: T, b: T) -> T { a }
@differentiable(reverse) func `default`(_ `in`: Float) -> Float { `in` }
@differentiable(reverse) private func größe(_ α: Float) -> Float { α }
