// Code as users write it. Above each declaration are its name and features that it has to keep.
import Foundation
import _Differentiation

let gravity = 9.81e0
enum Limits { static let floor: Double = 1e-3 }

enum Surface: Int, CaseIterable { case ice, gravel = 5, asphalt }

enum Brake {
    case none
    case fixed(Double)
    case ramp(start: Double, steps: Int)
}

struct Settings {
    var steps = 100
    var surface: Surface
    var notes: [String: Int] = [:]
}

struct Vector: Differentiable, AdditiveArithmetic {
    var x, y: Double

    static func * (scale: Double, vector: Vector) -> Vector {
        Vector(x: scale * vector.x, y: scale * vector.y)
    }

    // length: property
    @differentiable(reverse)
    var length: Double { (x * x + y * y).squareRoot() }
}

struct Car: Differentiable {
    struct Wheel: Differentiable { var radius: Double }

    var velocity: Vector
    var mass: Double
    var wheel = Wheel(radius: 0.3)

    // init: initializer if
    @differentiable(reverse, wrt: (speed, tonnes))
    init(speed: Double, tonnes: Double, reversing: Bool = false) {
        precondition(tonnes > 0, "a car of \(tonnes) tonnes")
        velocity = .init(x: speed, y: 0)
        if reversing { velocity.x = -speed }
        self.mass = 1_000 * tonnes
    }

    func friction(on surface: Surface) -> Double {
        switch surface {
        case .ice: 0.1 * mass
        case .gravel, .asphalt: 0.7 * mass
        }
    }

    // coast: method inout for switch compound-assignment
    @differentiable(reverse, wrt: self)
    mutating func coast(_ settings: Settings) {
        for _ in 1...settings.steps where settings.notes.isEmpty {
            velocity.x -= friction(on: settings.surface) / mass
            velocity = velocity + 0.5 * Vector(x: 0, y: gravity)
        }
    }

    // force: enums if
    @differentiable(reverse, wrt: self)
    func force(_ brake: Brake) -> Double {
        switch brake {
        case .none: return 0
        case .fixed(let share) where share > 0.5: return mass * gravity
        case let .ramp(_, steps):
            return mass * Double(steps)
        default: break
        }
        return max(mass, Limits.floor)
    }

    // speed: setter property
    @differentiable(reverse)
    var speed: Double {
        get { velocity.length }
        set { velocity.x = newValue }
    }
}

// settle: while repeat break continue
@differentiable(reverse)
func settle(_ start: Float) -> Float {
    var (x, rounds) = (start, 0)
    while abs(x) > 1e-4, rounds < 50 {
        rounds += 1
        if rounds % 2 == 0 { continue }
        x = x - 0.1 * sin(x)
        if x < -10 { break }
    }
    repeat { x += start } while x < 0
    return x
}

// weighted: array-count differentiable-map differentiable-reduce array-append
@differentiable(reverse, wrt: values)
func weighted(_ values: [Double], by weights: [Double], scale: Double) -> Double {
    var products: [Double] = []
    for i in withoutDerivative(at: values.indices) {
        products.append(values[i] * weights[i])
    }
    return products
        .differentiableMap { $0 * scale }
        .differentiableReduce(0, +)
}

// graded: if-let tuples destructuring local-function
@differentiable(reverse)
func graded(_ score: Double?, bonus: Double) -> Double {
    func bounds(_ middle: Double) -> (low: Double, high: Double) { (middle - 1, middle + bonus) }
    let base: Double
    if let score = score, score >= 0 {
        base = score
    } else {
        base = .pi
    }
    let (low, high) = bounds(base)
    let factor = switch bonus {
    case ..<0: 1.0
    case 0...2.5: low
    default: high
    }
    return pow(base, 2) * factor
}

enum Failure: Error { case negative }

private func checked(_ x: Double) throws -> Double {
    guard x >= 0 else { throw Failure.negative }
    return log(x)
}

// logarithm: throws guard
@differentiable(reverse)
func logarithm(a: Double, b: Double, c: Double, d: Double) throws -> Double {
    try checked(a * b) + checked(c) - d
}

struct Pair<Value: Differentiable>: Differentiable {
    var first: Value
    var second: Value
}

private func mixed<T: FloatingPoint & Differentiable>(_ a: T, _ b: T) -> T where T.TangentVector == T {
    a * (1 - b)
}

// lanes: simd structs
@differentiable(reverse)
func lanes(_ v: SIMD3<Float>, _ scale: Float) -> Float {
    let pair = Pair(first: v * scale, second: v)
    return mixed(pair.first.x, pair.second[1])
}

class Body: Differentiable {
    @differentiable(reverse) var mass: Double
    init(mass: Double) { self.mass = mass }
    @differentiable(reverse) func weight() -> Double { mass * gravity }
}

class Balloon: Body {
    @differentiable(reverse) override func weight() -> Double { -mass }
}

// lifted: override subclass
@differentiable(reverse)
func lifted(_ mass: Double) -> Double {
    let body: Body = Balloon(mass: mass)
    return body.weight()
}

func smooth(_ x: Double, width: Double) -> Double { tanh(x / width) }

// smooth: registered-derivative
@derivative(of: smooth, wrt: x)
func vjpSmooth(_ x: Double, width: Double) -> (value: Double, pullback: (Double) -> Double) {
    let y = smooth(x, width: width)
    return (y, { $0 * (1 - y * y) / width })
}

private func tabulated(_ x: Double, table: [String: Double]) -> Double {
    guard case let .some(pair) = table.first else { return x }
    return x * pair.value
}

// looked: if-let property nil-coalescing
@differentiable(reverse, wrt: (car, x))
func looked(_ car: Car?, x: Double, table: [String: Double]) -> Double {
    let factor = table["grip"] ?? 1
    var seen = ["start": 0]
    seen["end"] = 1
    return factor * (car?.velocity.length ?? x) + tabulated(x, table: table)
}
