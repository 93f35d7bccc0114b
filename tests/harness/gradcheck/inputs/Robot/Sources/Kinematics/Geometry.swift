import Glibc
import Numerics
import _Differentiation

public struct Vec2: Differentiable, AdditiveArithmetic, Sendable {
    public typealias TangentVector = Vec2
    public var x, y: Real

    public init(x: Real, y: Real) {
        self.x = x
        self.y = y
    }

    public static func * (scale: Real, vector: Vec2) -> Vec2 {  // agrees
        Vec2(x: scale * vector.x, y: scale * vector.y)
    }

    @derivative(of: *)
    public static func vjpScale(scale: Real, vector: Vec2)
        -> (value: Vec2, pullback: (Vec2) -> (Real, Vec2))
    {
        (scale * vector, { v in (v.x * vector.x + v.y * vector.y, scale * v) })
    }

    public var length: Real { sqrt(x * x + y * y) }  // agrees

    @derivative(of: length)
    public func vjpLength() -> (value: Real, pullback: (Real) -> Vec2) {
        (length, { [self] v in (v / length) * self })
    }

    @differentiable(reverse)
    public var heading: Real { atan2(y, x) }  // agrees
}

infix operator ×: MultiplicationPrecedence

public func × (a: Vec2, b: Vec2) -> Real { a.x * b.y - a.y * b.x }  // wrong-derivative

@derivative(of: ×)
public func vjpCross(a: Vec2, b: Vec2) -> (value: Real, pullback: (Real) -> (Vec2, Vec2)) {
    (a × b, { v in (Vec2(x: v * b.y, y: -v * b.x), Vec2(x: v * a.y, y: v * a.x)) })
}

@differentiable(reverse)
public func torque(arm: Vec2, force: Vec2, friction: Real) -> Real {  // agrees: is corrected
    let ideal = arm × force
    return ideal * ideal - friction
}

/// A point on the unit circle, whose tangent is an angle.
public struct Rotation: Differentiable {
    public typealias TangentVector = Real
    @noDerivative private var c: Real
    @noDerivative private var s: Real

    public init(angle: Real) { (c, s) = (cos(angle), sin(angle)) }  // agrees

    @derivative(of: init)
    public static func vjpInit(angle: Real) -> (value: Self, pullback: (Real) -> Real) {
        (Self(angle: angle), { $0 })
    }

    public mutating func move(by turn: Real) { self = Rotation(angle: atan2(s, c) + turn) }

    public func callAsFunction(_ p: Vec2) -> Vec2 {  // agrees
        Vec2(x: c * p.x - s * p.y, y: s * p.x + c * p.y)
    }

    @derivative(of: callAsFunction)
    public func vjpCall(_ p: Vec2) -> (value: Vec2, pullback: (Vec2) -> (Real, Vec2)) {
        let q = self(p)
        return (q, { v in (q × v, Vec2(x: c * v.x + s * v.y, y: c * v.y - s * v.x)) })
    }
}

public struct Matrix: Differentiable {
    public var entries: [Real]
    @noDerivative public let rows: Int
    @noDerivative public let columns: Int

    public subscript(row: Int, column: Int) -> Real {  // wrong-derivative
        precondition(entries.count == rows * columns && row < rows && column < columns)
        return entries[row * columns + column]
    }

    @derivative(of: subscript)
    public func vjpSubscript(row: Int, column: Int) -> (value: Real, pullback: (Real) -> TangentVector) {
        (self[row, column], { v in
            var d = [Real](repeating: 0, count: entries.count)
            d[column * rows + row] = v
            return TangentVector(entries: .init(d))
        })
    }
}

public struct Arm: Differentiable {
    public enum Joint: Sendable {
        case fixed
        case geared(ratio: Double)
        case limited(ClosedRange<Double>)
    }

    private struct Spring: Differentiable {
        var stiffness: Real

        @differentiable(reverse)
        func energy(_ stretch: Real) -> Real { stiffness * stretch * stretch / 2 }  // agrees
    }

    public var reach: Real
    public var radians: Real

    public var degrees: Real {  // agrees
        @differentiable(reverse) get { radians * 180 / .pi }
        @differentiable(reverse) set { radians = newValue * .pi / 180 }
    }

    @differentiable(reverse)
    private func drive(_ input: Real, through joint: Joint) -> Real {  // agrees
        switch joint {
        case .fixed: return radians
        case .geared(let ratio): return radians + ratio * input
        case .limited(let range): return input > range.upperBound ? reach : reach * input
        }
    }

    @differentiable(reverse)
    public static func tip(_ a: Real, _ b: Real, _ l1: Real, _ l2: Real, base: Vec2) -> Vec2 {  // agrees
        var tip = base
        tip.x += l1 * cos(a) + l2 * cos(a + b)
        tip.y += l1 * sin(a) + l2 * sin(a + b)
        return tip
    }
}

#if SOFT_LIMITS
    @differentiable(reverse)
    public func limit(_ x: Real) -> Real { softplus(x) - softplus(x - 1) }  // agrees
#else
    @differentiable(reverse)
    public func limit(_ x: Real) -> Real { min(max(x, 0), 1) }
#endif

@differentiable(reverse)
public func step(position: inout Real, speed: inout Real, dt: Real) -> Real {  // agrees
    speed -= position * dt
    position += speed * dt
    return speed * speed
}

@differentiable(reverse, wrt: (a, b))
public func midpointRule(  // agrees
    _ f: @differentiable(reverse) (Real) -> Real, from a: Real, to b: Real
) -> Real {
    (b - a) * f((a + b) / 2)
}
