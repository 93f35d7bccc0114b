// swift-tools-version: 6.0
import PackageDescription

let strict: [SwiftSetting] = [.unsafeFlags(["-warnings-as-errors"]), .define("SOFT_LIMITS")]

let package = Package(
    name: "Robot",
    dependencies: [.package(path: "Vendor/Numerics")],
    targets: [
        .target(
            name: "Kinematics", dependencies: [.product(name: "Numerics", package: "Numerics")],
            swiftSettings: strict),
        .target(name: "Learning", dependencies: ["Kinematics"], swiftSettings: strict),
        .executableTarget(name: "tune", dependencies: ["Learning"]),
    ]
)
