## Turns a Path3D into the places that a guard walks between.

## A bend is cut into at most 2 to the power of this many straight pieces.
const BEND_STAGES := 3
const BEND_DEGREES := 8.0


## One lap, in the path's own space. It is empty if there is nothing to walk along.
static func along(path: Path3D) -> PackedVector3Array:
	if not path.curve:
		return PackedVector3Array()
	var stops := path.curve.tessellate(BEND_STAGES, BEND_DEGREES)
	if stops.size() < 2:
		return stops
	if path.curve.closed:
		return stops.slice(0, -1)
	var way_back := stops.slice(1, -1)
	way_back.reverse()
	return stops + way_back


## Whether [param stop] is one of the curve's own points, and not part of a bend.
static func is_point(curve: Curve3D, stop: Vector3) -> bool:
	for index in curve.point_count:
		if curve.get_point_position(index).is_equal_approx(stop):
			return true
	return false
