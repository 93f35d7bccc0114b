import _Differentiation
@propertyWrapper public struct Wrapper<V> {
  public var wrappedValue: V
  @differentiable(reverse where V: Differentiable) public init(wrappedValue: V) { self.wrappedValue = wrappedValue }
}
extension Wrapper: Differentiable where V: Differentiable {}
public struct S: Differentiable {
  @Wrapper public var p: Float
  @differentiable(reverse) public init(p: Float) { self.p = p }
}
public func f() -> S { S(p: 2) }
