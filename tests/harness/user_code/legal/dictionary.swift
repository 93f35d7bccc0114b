import _Differentiation
extension Dictionary: @retroactive AdditiveArithmetic where Value: AdditiveArithmetic {
  public static var zero: Self { [:] }
  public static func + (a: Self, b: Self) -> Self { a }
  public static func - (a: Self, b: Self) -> Self { a }
}
extension Dictionary: @retroactive Differentiable where Value: Differentiable {
  public typealias TangentVector = [Key: Value.TangentVector]
  public mutating func move(by d: TangentVector) {}
}
extension Dictionary where Value: Differentiable {
  @inlinable @derivative(of: subscript(_:))
  public func vjpGet(k: Key) -> (value: Value?, pullback: (Optional<Value>.TangentVector) -> Dictionary<Key, Value>.TangentVector) { fatalError() }
  @differentiable(reverse) public mutating func store(_ v: Value, at k: Key) { fatalError() }
  @derivative(of: store) public mutating func vjpStore(_ v: Value, at k: Key) -> (value: Void, pullback: (inout TangentVector) -> Value.TangentVector) { fatalError() }
}
public func values(_ d: [String: Double]) -> Double { 1 }
@derivative(of: values) public func vjpValues(_ d: [String: Double]) -> (value: Double, pullback: (Double) -> [String: Double]) { fatalError() }
