import _Differentiation

@differentiable(reverse)
func spins(_ x: Double) -> Double {  // skipped: does not end
    var y = x
    while y == y { y = y * 0.5 }
    return y
}

@differentiable(reverse)
func refuses(_ x: Double) -> Double {  // skipped: Precondition failed: no <input> & "none" is "good"
    precondition(x == 0.123456789, "no <input> & \"none\" is \"good\"")
    return x * x
}

@differentiable(reverse)
func `repeat`(`in` größe: Double, `default`: Double) -> Double { größe * `default` }  // agrees

func outer(_ scale: Double) -> Double {
    @differentiable(reverse)
    func captures(_ x: Double) -> Double { x * scale }  // skipped: cannot find 'scale'
    @differentiable(reverse)
    func alone(_ x: Double) -> Double { x * x }  // agrees
    return captures(alone(scale))
}

func once(_ x: Double) -> Double { 3 * x }  // wrong-derivative: a second time

@derivative(of: once)
func vjpOnce(_ x: Double) -> (value: Double, pullback: (Double) -> Double) {
    var total = 0.0
    return (once(x), { v in total += 3 * v; return total })
}

func shifted(_ x: Double) -> Double { x * x + 1 }  // wrong-derivative: 'value'

@derivative(of: shifted)
func vjpShifted(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x * x, { 2 * x * $0 }) }

func forward(_ x: Float, _ y: Float) -> Float { x * y }  // wrong-derivative: differential

@derivative(of: forward)
func jvpForward(_ x: Float, _ y: Float) -> (value: Float, differential: (Float, Float) -> Float) {
    (x * y, { dx, dy in dx * y + dy * y })
}

func rare(_ x: Double) -> Double { x * x }  // wrong-derivative: pullback

@derivative(of: rare)
func vjpRare(_ x: Double) -> (value: Double, pullback: (Double) -> Double) {
    let far = Double("1e7")!
    return (rare(x), { v in x > far ? v * x : 2 * v * x })
}

@differentiable(reverse)
func reachesRare(_ x: Double) -> Double { rare(1e8 * x * x) }  // agrees: rare(_:)

extension Differentiable {
    func hooked(_ change: @escaping (inout TangentVector) -> Void) -> Self { self }  // agrees

    @derivative(of: hooked)
    func vjpHooked(_ change: @escaping (inout TangentVector) -> Void)
        -> (value: Self, pullback: (TangentVector) -> TangentVector)
    {
        (self, { var tangent = $0; change(&tangent); return tangent })
    }
}

@differentiable(reverse)
func clipped(_ x: Double) -> Double { 5 * x.hooked { $0 = min($0, 1) } }  // intended

@noDerivative func level(_ x: Double) -> Double { 2 * x }

@differentiable(reverse)
func levelled(_ x: Double) -> Double { x * level(x) }  // intended

struct Doubling: Differentiable {
    struct TangentVector: Differentiable, AdditiveArithmetic { var value: Double }
    var value: Double
    mutating func move(by offset: TangentVector) { value += 2 * offset.value }

    @differentiable(reverse)
    func squared() -> Double { value * value }  // wrong-derivative: move(by:)
}

struct Noise: Differentiable {
    var sigma: Double
    init(sigma: Double) {
        precondition(sigma > 0)
        self.sigma = sigma
    }

    func spread() -> Double { (4 * sigma * sigma).squareRoot() }  // agrees

    @derivative(of: spread)
    func vjpSpread() -> (value: Double, pullback: (Double) -> TangentVector) {
        (spread(), { TangentVector(sigma: 2 * $0) })
    }
}

// Swift 6.3.1 calls its derivative through a vtable entry that is not there. That mostly crashes
// the compiler, and else the program.
class Open {
    func half(_ x: Double) -> Double { x / 2 }  // agrees or compiler

    @derivative(of: half)
    func vjpHalf(_ x: Double) -> (value: Double, pullback: (Double) -> Double) { (x / 2, { $0 / 2 }) }
}

print(gradient(at: 1.0, of: spins))
