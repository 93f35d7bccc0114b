import Glibc
import _Differentiation

public typealias Real = Double

@inlinable
public func softplus(_ x: Real) -> Real { x > 20 ? x : log(1 + exp(x)) }  // agrees

@inlinable
@derivative(of: softplus)
public func _vjpSoftplus(_ x: Real) -> (value: Real, pullback: (Real) -> Real) {
    (softplus(x), { $0 / (1 + exp(-x)) })
}

public func huber(_ residual: Real, delta: Real = 1) -> Real {  // wrong-derivative
    abs(residual) <= delta ? residual * residual / 2 : delta * (abs(residual) - delta / 2)
}

@derivative(of: huber, wrt: residual)
public func vjpHuber(_ residual: Real, delta: Real) -> (value: Real, pullback: (Real) -> Real) {
    if abs(residual) <= delta {
        return (huber(residual, delta: delta), { v in v * residual })
    }
    return (huber(residual, delta: delta), { v in v * delta })
}

/// Newton's method, with the implicit function theorem for its derivative.
public func cubeRoot(_ x: Real, maxIterations: Int, tolerance: Real = 1e-13) -> Real {  // agrees
    precondition(x > 0)
    var root = max(x, 1)
    for _ in 0..<maxIterations where abs(root * root * root - x) > tolerance {
        root -= (root * root * root - x) / (3 * root * root)
    }
    return root
}

@derivative(of: cubeRoot, wrt: x)
public func vjpCubeRoot(_ x: Real, maxIterations: Int, tolerance: Real)
    -> (value: Real, pullback: (Real) -> Real)
{
    let root = cubeRoot(x, maxIterations: maxIterations, tolerance: tolerance)
    return (root, { $0 / (3 * root * root) })
}

@derivative(of: atan2)
public func vjpAtan2(y: Double, x: Double)  // agrees
    -> (value: Double, pullback: (Double) -> (Double, Double))
{
    (atan2(y, x), { v in (v * x / (x * x + y * y), -v * y / (x * x + y * y)) })
}

extension Array where Element == Real {
    public func total(scale: Real) -> Real { scale * reduce(0, +) }  // agrees

    @derivative(of: total)
    public func vjpTotal(scale: Real) -> (value: Real, pullback: (Real) -> (TangentVector, Real)) {
        (total(scale: scale), { v in
            (TangentVector(map { _ in v * scale }), v * reduce(0, +))
        })
    }
}
