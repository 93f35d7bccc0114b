import _Differentiation
public protocol Rows: Differentiable & Collection where Element: Differentiable, TangentVector: RowsTangent, TangentVector.Element == Element.TangentVector {
  associatedtype Element
  associatedtype TangentVector
}
public protocol RowsTangent: Rows { init(); mutating func add(_ value: Element) }
@inlinable public func blend<A, B, R>(_ a: A, _ b: B, with f: @differentiable(reverse) (A.Element, B.Element) -> R) -> [R] where A: Rows, B: Rows, R: Differentiable { fatalError() }
@derivative(of: blend)
@inlinable public func vjpBlend<A, B, R>(_ a: A, _ b: B, with f: @differentiable(reverse) (A.Element, B.Element) -> R)
  -> (value: [R], pullback: ([R].TangentVector) -> (A.TangentVector, B.TangentVector))
where A: Rows, B: Rows, R: Differentiable {
  let (v, pb) = valueWithPullback(at: a.first!, b.first!, of: f)
  fatalError()
}
public struct Pair<A: Collection, B: Collection> { var a: A; var b: B }
extension Pair: Differentiable where A: Rows, B: Rows {
  public struct TangentVector: Differentiable & AdditiveArithmetic {
    public typealias TangentVector = Self
    var a: A.TangentVector
    var b: B.TangentVector
  }
  public mutating func move(by offset: TangentVector) {}
  @differentiable(reverse, wrt: self)
  public func each<R: Differentiable>(_ f: @differentiable(reverse) (A.Element, B.Element) -> R) -> [R] { fatalError() }
  @derivative(of: each)
  public func vjpEach<R: Differentiable>(_ f: @differentiable(reverse) (A.Element, B.Element) -> R) -> (value: [R], pullback: ([R].TangentVector) -> TangentVector) { fatalError() }
}
public func pair<A: Collection, B: Collection>(_ a: A, _ b: B) -> Pair<A, B> { fatalError() }
@derivative(of: pair)
public func vjpPair<A: Rows, B: Rows>(_ a: A, _ b: B) -> (value: Pair<A, B>, pullback: (Pair<A, B>.TangentVector) -> (A.TangentVector, B.TangentVector)) { fatalError() }
extension Rows where Self: MutableCollection, Index == Int {
  public mutating func put(_ v: Element, at i: Index) {}
  @derivative(of: put)
  public mutating func vjpPut(_ v: Element, at i: Int) -> (value: Void, pullback: (inout TangentVector) -> TangentVector.Element) { fatalError() }
}
