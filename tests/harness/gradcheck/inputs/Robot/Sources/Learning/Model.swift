import Kinematics
import Numerics
import _Differentiation

public protocol Layer: Differentiable {
    @differentiable(reverse)
    func forward(_ x: Real) -> Real  // agrees
}

extension Layer {
    @differentiable(reverse)
    public func twice(_ x: Real) -> Real { forward(forward(x)) }  // agrees
}

struct Affine: Layer {
    var weight: Real
    var bias: Real

    func forward(_ x: Real) -> Real { weight * x + bias }  // agrees
}

public struct Gain<Scalar: BinaryFloatingPoint & Differentiable>: Differentiable
where Scalar.TangentVector == Scalar {
    public var factor: Scalar

    public func leaky(_ x: Scalar) -> Scalar { x > 0 ? x : factor * x }  // wrong-derivative

    @derivative(of: leaky)
    public func vjpLeaky(_ x: Scalar) -> (value: Scalar, pullback: (Scalar) -> (TangentVector, Scalar)) {
        (leaky(x), { v in
            x > 0 ? (.zero, v) : (TangentVector(factor: v * x), 1.015 * v * factor)
        })
    }
}

public final class Filter: Differentiable {
    public var smoothing: Float
    @noDerivative public let name: String

    public init(name: String) { (smoothing, self.name) = (0.5, name) }

    @differentiable(reverse)
    public func blend(_ old: Float, _ new: Float) -> Float { old + smoothing * (new - old) }  // agrees
}

public struct Normalizer: Differentiable {
    public var gain: Real
    @noDerivative var runningMean: Real

    @differentiable(reverse)
    public mutating func apply(_ x: Real) -> Real {  // intended
        runningMean = 0.9 * runningMean + 0.1 * x
        return gain * (x - runningMean)
    }
}

@differentiable(reverse, wrt: predictions)
public func robustLoss(_ predictions: [Real], targets: [Real]) -> Real {  // agrees: is corrected
    precondition(predictions.count == targets.count)
    var loss = 0.0
    for i in withoutDerivative(at: predictions.indices) {
        loss += huber(predictions[i] - targets[i])
    }
    return loss * loss
}

@differentiable(reverse)
public func temporalDifference(value: Real, next: Real) -> Real {  // intended
    let miss = value - 0.99 * withoutDerivative(at: next)
    return miss * miss
}

// A cut, and beside it a loop that the compiler gets wrong.
@differentiable(reverse)
public func discounted(reward: Real, baseline: Real) -> Real {  // compiler
    let advantage = reward * (reward > 0 ? reward : -reward)
    return advantage + baseline * withoutDerivative(at: baseline)
}

@differentiable(reverse)
public func dropout(_ x: Real) -> Real { x * Real.random(in: 0.5...1.5) }  // skipped: not deterministic

public struct Overheated: Error {}

@differentiable(reverse)
public func motorLoad(kelvin: Real, pascals: Real, duty: Real) throws -> Real {  // agrees
    guard (250...400).contains(withoutDerivative(at: kelvin)), pascals > 50_000, duty > 0, duty < 1
    else { throw Overheated() }
    return duty * pascals / kelvin
}
