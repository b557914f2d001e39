#pragma once

// The mover's distances, in metres. They do not grow with the level, since every test is made in doubles.
namespace amble::tolerance {
/// No move brings the body nearer than this to anything.
constexpr double clearance = 0.0005;
/// A blocked move stops this far off. Between the two, a slide passes over seams and rounding unhindered.
constexpr double skin = 0.00075;
/// What is this near counts as touched.
constexpr double touch = 0.001;
/// What holds the body up is never farther than this; "grounded" promises 5 mm.
constexpr double support = 0.004;
/// A ledge may be this much over the step height, so that one built to the limit is climbed.
constexpr double step = 0.001;
/// A shorter move is not made, so that a blocked body is quite still.
constexpr double least_move = 1e-7;
} // namespace amble::tolerance
