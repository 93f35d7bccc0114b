import _Differentiation
extension Array.DifferentiableView where Element: AdditiveArithmetic {
  @differentiable(reverse) func head() -> Element { fatalError() }
  func at(_ i: Int) -> Element { fatalError() }
  @derivative(of: at) func vjpAt(_ i: Int) -> (value: Element, pullback: (Element.TangentVector) -> TangentVector) { fatalError() }
}
extension Array.DifferentiableView { @differentiable(reverse where Element == Float) func s() -> Float { 1 } }
extension Optional where Wrapped: Differentiable {
  @differentiable(reverse, wrt: self) func mapped<R: Differentiable>(_ f: @differentiable(reverse) (Wrapped) -> R) -> R? { nil }
  @derivative(of: mapped) func vjp<R: Differentiable>(_ f: @differentiable(reverse) (Wrapped) -> R) -> (value: R?, pullback: (R?.TangentVector) -> Optional.TangentVector) { fatalError() }
}
extension Sequence where Self: Collection, Self: Differentiable, Element: Differentiable & Comparable {
  func least() -> Element? { nil }
  @derivative(of: least) func vjpLeast() -> (value: Element?, pullback: (Element?.TangentVector) -> Self.TangentVector) { fatalError() }
}
@differentiable(reverse) func sub<C: Collection>(_ c: C, _ e: C.SubSequence.Element) -> Float where C.Element: Differentiable { 1 }
@differentiable(reverse) func mag<T: FloatingPoint & Differentiable>(_ t: T.Type, _ e: T.Magnitude) -> Float { 1 }
@differentiable(reverse) func it<C: Sequence>(_ c: C, _ e: C.Iterator.Element) -> Float where C.Element == Float { 1 }
@differentiable(reverse) func el(_ e: [Float].Element) -> Float { 1 }
