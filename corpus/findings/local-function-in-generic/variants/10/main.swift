import _Differentiation
protocol P<PItem>: Differentiable { associatedtype PItem: Differentiable }
extension Float: P { typealias PItem = Float }
func g<T: P<Float>>(_ x: T) { @differentiable(reverse) func f(_ y: T.PItem) -> T.PItem { y } }
