import _Differentiation
protocol Grid<Unit>: Differentiable { associatedtype Unit }
protocol Fine: Grid<Float> {}
@differentiable(reverse) func cost<G: Grid<Float>>(_ g: G) -> Float { 1 }
@differentiable(reverse) func cost2(_ g: some Grid<Float>) -> Float { 1 }
@differentiable(reverse) func cost3<G: Fine>(_ g: G, _ u: G.Unit) -> Float { 1 }
@differentiable(reverse) func cost4<G>(_ g: G, _ a: any Grid<Float>, _ c: some Collection<Int>) -> Float where G: Grid<Double> { 1 }
extension Grid<Double> { @differentiable(reverse) func f(_ u: Unit) -> Unit { u } }
extension Array<Float> { @differentiable(reverse) func g() -> Element { self[0] } }
