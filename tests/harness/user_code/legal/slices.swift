import _Differentiation
extension ArraySlice where Element: Differentiable {
  public struct DifferentiableView { public var base: ArraySlice<Element> }
}
extension ArraySlice.DifferentiableView: Equatable where Element: Differentiable & Equatable {}
extension ArraySlice.DifferentiableView: AdditiveArithmetic where Element: AdditiveArithmetic & Differentiable {
  public static var zero: Self { fatalError() }
  public static func + (a: Self, b: Self) -> Self { a }
  public static func - (a: Self, b: Self) -> Self { a }
}
extension ArraySlice.DifferentiableView: Differentiable where Element: Differentiable {
  public typealias TangentVector = ArraySlice<Element.TangentVector>.DifferentiableView
  public mutating func move(by d: TangentVector) {}
  public init(_ b: ArraySlice<Element>) { base = b }
  @derivative(of: init(_:)) public static func vjpInit(_ b: ArraySlice<Element>) -> (value: ArraySlice.DifferentiableView, pullback: (TangentVector) -> TangentVector) { fatalError() }
  public var whole: ArraySlice<Element> { base }
  @derivative(of: whole) public func vjpWhole() -> (value: ArraySlice<Element>, pullback: (ArraySlice<Element>.TangentVector) -> TangentVector) { fatalError() }
}
extension ArraySlice: @retroactive Differentiable where Element: Differentiable {
  public typealias TangentVector = ArraySlice<Element.TangentVector>.DifferentiableView
  public mutating func move(by d: TangentVector) {}
}
extension ArraySlice where Element: Differentiable {
  @derivative(of: subscript) @inlinable public func vjpAt(i: Int) -> (value: Element, pullback: (Element.TangentVector) -> TangentVector) { fatalError() }
  @derivative(of: append) @inlinable public mutating func vjpAppend(_ e: Element) -> (value: Void, pullback: (inout TangentVector) -> Element.TangentVector) { fatalError() }
  @differentiable(reverse, wrt: self) public func mapped<R: Differentiable>(_ f: @differentiable(reverse) (Element) -> R) -> [R] { fatalError() }
}
extension Array where Element: Differentiable {
  public subscript(safe r: Range<Int>) -> ArraySlice<Element> { get { fatalError() } set {} }
  @derivative(of: subscript(safe:).get) public func vjpSafe(safe r: Range<Int>) -> (value: ArraySlice<Element>, pullback: (ArraySlice<Element>.TangentVector) -> TangentVector) { fatalError() }
  @derivative(of: subscript(safe:).set) public mutating func vjpSetSafe(_ v: ArraySlice<Element>, safe r: Range<Int>) -> (value: Void, pullback: (inout TangentVector) -> ArraySlice<Element>.TangentVector) { fatalError() }
}
