// swift-tools-version: 5.9
import PackageDescription

let package = Package(
    name: "Numerics",
    products: [.library(name: "Numerics", targets: ["Numerics"])],
    targets: [.target(name: "Numerics")]
)
