// Code as users write it, of which Swift 6.3.1 gets the gradient wrong. Above each declaration are
// its name and the known bug that it meets.
import Foundation
import _Differentiation

// drag: ternary-reuse
@differentiable(reverse)
func drag(_ v: Double) -> Double { v * (v > 0 ? v : -v) }

// tariff: ternary-reuse
@differentiable(reverse, wrt: (energy, price))
public func tariff(energy: Double, price: Double, hour: Int) -> Double {
    let isPeak = hour >= 2 && hour != 20
    let billed = (isPeak || energy > 1e3 ? energy : 0.4) + energy
    return sqrt(billed) * price / 100
}

private func split(_ global: Double) -> (glow: Double, beam: Double) { (35, 0.8 * global) }

// gain: inactive-result
@differentiable(reverse)
func gain(irradiance: Double, area: Double) -> Double {
    let parts = split(irradiance)
    return 0.62 * parts.beam * area
}

struct Tank: Differentiable {
    var level: Double
    var area: Double = 2.5
    @noDerivative var name = "tank"

    mutating func fill(by flow: Double) -> Double {
        level += flow / area
        return 0.05
    }
}

// cost: inactive-result
@differentiable(reverse)
func cost(of tank: Tank, flow: Double) -> Double {
    var tank = tank
    let fee = tank.fill(by: flow)
    return fee * tank.level
}

// head: mixed-tuple-struct
@differentiable(reverse, wrt: (level, area))
func head(level: Double, area: Double, pumps: Int) -> Double {
    let stage = (tank: Tank(level: level, area: area), pumps: pumps)
    return 9.81 * stage.tank.level - 150 * Double(pumps)
}

// reach: nested-mixed-tuple
@differentiable(reverse)
func reach(x: Float, y: Float) -> Float {
    var arm: (joint: Int, tip: (x: Float, y: Float)) = (3, (x, y))
    arm.tip.x += 0.25 * y
    return arm.tip.y
}

// delivered: unwrap-assignment
@differentiable(reverse)
func delivered(manual: Double?, outdoor: Double) -> Double {
    var target = manual
    guard target != nil else { return 45 - 1.2 * outdoor }
    target! = 0.93 * target! + 0.07 * outdoor
    return target!
}

// blend: array-literal-coalescing
@differentiable(reverse)
func blend(measured: Double?, forecast: Double) -> Double {
    let readings = [measured ?? 18.5, forecast]
    var total = 0.0
    for i in 0..<2 { total += readings[i] * Double(i + 1) }
    return total / 3
}

class Account: Differentiable {
    @differentiable(reverse) var balance: Double
    @noDerivative let owner: String

    init(balance: Double, owner: String = "nobody") {
        self.balance = balance
        self.owner = owner
    }
}

// accrue: class-property-mutation
@differentiable(reverse)
func accrue(_ account: Account, rate: Double) -> Double {
    account.balance *= 1 + rate
    return account.balance
}

// interest: optional-class
@differentiable(reverse)
func interest(on account: Account?, rate: Double) -> Double {
    guard let account else { return rate }
    return account.balance * exp(rate)
}

private func open(deposit: Double) -> Account {
    if deposit > 1000 { return Account(balance: deposit + 50) }
    return Account(balance: deposit)
}

// opening: class-init-branches
@differentiable(reverse)
func opening(deposit: Double) -> Double { open(deposit: deposit).balance * 1.02 }

final class Spring: Differentiable {
    var stiffness: Double
    var stretch: Double

    init(stiffness: Double, stretch: Double) {
        self.stiffness = stiffness
        self.stretch = stretch
    }

    // energy: final-class-read-twice
    @differentiable(reverse)
    func energy() -> Double { 0.5 * stiffness * stretch * stretch }
}

typealias Rate = @differentiable(reverse) (Double, Double) -> Double

private func euler(_ rate: Rate, from state: Double, step: Double = 0.1) -> Double {
    state + step * rate(0, state)
}

// decay: closure-constant-argument
@differentiable(reverse)
func decay(_ amount: Double) -> Double {
    euler({ time, y in 3 * time - 0.7 * y }, from: amount)
}

private func kept<T: Differentiable>(_ value: borrowing T) -> T { copy value }

// doubled: explicit-copy
@differentiable(reverse)
func doubled(_ x: Double) -> Double { 2 * kept(x) }

struct Store: Differentiable { var level: Double }

struct Plant: Differentiable {
    var level: Double
    var store: Store
}

enum PlantError: Error { case overloaded }

private func reserve(of plant: Plant, in store: Store) throws -> Double { store.level }

// In a library, where the tangent types are made later, it crashes the compiler.
// margin: try-struct-argument
@differentiable(reverse)
func margin(_ plant: Plant) -> Double { 0.9 * (try! reserve(of: plant, in: plant.store)) }

private func evaluated<T: Differentiable>(
    at x: T, _ curve: @differentiable(reverse) (T) -> Double
) -> Double where T.TangentVector == Double {
    curve(x)
}

// squared: pinned-tangent
@differentiable(reverse)
func squared(_ x: Double) -> Double { evaluated(at: x) { $0 * $0 } }

struct Gain: Differentiable {
    var factor: Double

    func held<T: Differentiable>(_ signal: T) -> Double where T.TangentVector == Double { 2 * factor }

    @derivative(of: held)
    func vjpHeld<T: Differentiable>(_ signal: T)
        -> (value: Double, pullback: (Double) -> (TangentVector, T.TangentVector))
    where T.TangentVector == Double {
        (held(signal), { (TangentVector(factor: 2 * $0), 0) })
    }
}

// output: derivative-where-concrete
@differentiable(reverse)
func output(factor: Double, signal: Double) -> Double { Gain(factor: factor).held(signal) }

class Node: Differentiable {
    @differentiable(reverse) var weight: Double

    init(weight: Double) { self.weight = weight }

    @differentiable(reverse)
    func merged<T: Differentiable>(with other: T) -> Node where T.TangentVector == Node.TangentVector {
        self
    }
}

class Leaf: Node {
    // merged: generic-override-upcast
    @differentiable(reverse)
    override func merged<T: Differentiable>(with other: T) -> Node
    where T.TangentVector == Node.TangentVector {
        self
    }
}

// total: generic-override-upcast
@differentiable(reverse)
func total(weight: Double) -> Double {
    let node: Node = Leaf(weight: weight)
    return node.merged(with: node).weight
}

struct Dial: Differentiable {
    var angle: Double

    subscript(offset offset: Double) -> Double {
        get { angle + offset }
        set { angle = newValue - 3 * offset }
    }

    @derivative(of: subscript(offset:).set)
    mutating func vjpSet(_ newValue: Double, offset: Double)
        -> (value: Void, pullback: (inout TangentVector) -> (Double, Double))
    {
        self[offset: offset] = newValue
        return ((), { d in
            let seed = d.angle
            d.angle = 0
            return (seed, -3 * seed)
        })
    }
}

// turn: self-reordering-thunk
@differentiable(reverse)
func turn(_ dial: Dial, to target: Double, offset: Double) -> Double {
    var dial = dial
    dial[offset: offset] = target
    return dial.angle
}

private func weigh(_ time: Double, _ x: Double) -> Double { 3 * time + x * x }

// integrate: closure-constant-argument
@differentiable(reverse)
func integrate(_ x: Double) -> Double {
    let integrand: @differentiable(reverse) (Double, Double) -> Double = weigh
    var sum = 0.0
    for time in stride(from: 0, to: 1, by: 0.25) { sum += integrand(time, x) }
    return sum
}
