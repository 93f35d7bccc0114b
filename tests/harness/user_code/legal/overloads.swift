import _Differentiation
@differentiable(reverse) func f(_ x: Float) -> Float { x }
@differentiable(reverse, wrt: y) func f(_ x: Double, _ y: Double) -> Double { y }
func f(_ x: Double) -> Double { x }
@derivative(of: f) func df(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x, { $0 }) }
public struct P: Differentiable { public var f: Float; public init(f: Float) { self.f = f } }
protocol Q { @differentiable(reverse, wrt: x) func f(x: Float, y: Float) -> Float }
struct R: Q { func f(x: Float, y: Float) -> Float { x } }
func outer() { @differentiable(reverse) func f(_ x: Float, n: Int) -> Float { x }; struct L: Differentiable { var a: Float } }
@MainActor @differentiable(reverse) func ui(_ x: Float) -> Float { x }
@available(*, deprecated) @inline(never) @differentiable(reverse) func old(_ x: Float) throws -> Float { x }
