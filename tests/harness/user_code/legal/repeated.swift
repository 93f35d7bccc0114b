import _Differentiation
extension Repeated where Element: Differentiable { public struct View: Differentiable, AdditiveArithmetic { var v: Element.TangentVector } }
extension Repeated: @retroactive Differentiable where Element: Differentiable {
  public typealias TangentVector = View
  public mutating func move(by d: TangentVector) {}
  @differentiable(reverse) public func sole() -> Element { fatalError() }
}
@derivative(of: repeatElement) @inlinable public func vjpRepeat<T: Differentiable>(_ e: T, count n: Int) -> (value: Repeated<T>, pullback: (Repeated<T>.TangentVector) -> T.TangentVector) { fatalError() }
