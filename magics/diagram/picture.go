package diagram

import "math"

// A Picture is geometry, in pixels from the top left corner.
type Picture struct {
	Title, Description string
	W, H               float64
	Boxes              []Box
	Labels             []Label
	Paths              []Path
}

// A Point is a position.
type Point struct{ X, Y float64 }

// A Rect is an upright rectangle.
type Rect struct{ X, Y, W, H float64 }

func (r Rect) right() float64  { return r.X + r.W }
func (r Rect) bottom() float64 { return r.Y + r.H }
func (r Rect) middle() Point   { return Point{r.X + r.W/2, r.Y + r.H/2} }

// A Shape is how a box is painted.
type Shape uint8

// The shapes.
const (
	Rounded Shape = iota
	Square
	Pill
	Badge // a solid disc under a label in the colour of the page
	Bar   // a tint with a stripe down its left side
	Tint  // a backdrop with no outline, which paths may cross
	Panel // an outlined backdrop, which paths may cross
)

// A Box is a painted rectangle. Boxes are painted in order, so one that lies
// inside another comes after it.
type Box struct {
	Rect
	Shape                  Shape
	Tone                   Tone
	Double, Strong, Dashed bool
}

// A Label is one run of text, which fills its rectangle from side to side.
type Label struct {
	Rect
	Text                        string
	Size                        float64
	Tone                        Tone
	Code, Bold, Struck, Inverse bool
}

// A Link is a kind of line.
type Link uint8

// The links.
const (
	SubclassOf Link = iota // solid, with a hollow head
	InstanceOf             // dashed, with a filled head
	VirtualOf              // dotted, with a hollow head
	PointsAt               // solid, with a filled head
	WeaklyAt               // dotted, with a filled head
	Rule                   // a hairline with no head
)

// A Path is a line whose head, if it has one, is at its last point.
type Path struct {
	Points []Point
	// Smooth paths run vertically through each point. Others run straight
	// from point to point, with rounded corners.
	Smooth bool
	Link   Link
	Tone   Tone
	Strong bool
}

// controls returns the Bézier control points between points i-1 and i of a smooth path.
func (p *Path) controls(i int) (Point, Point) {
	from, to := p.Points[i-1], p.Points[i]
	lead := 0.36 * (to.Y - from.Y)
	return Point{from.X, from.Y + lead}, Point{to.X, to.Y - lead}
}

// add places part with its corner at (x, y), and grows p to hold it.
func (p *Picture) add(part *Picture, x, y float64) {
	for _, b := range part.Boxes {
		b.X, b.Y = b.X+x, b.Y+y
		p.Boxes = append(p.Boxes, b)
	}
	for _, l := range part.Labels {
		l.X, l.Y = l.X+x, l.Y+y
		p.Labels = append(p.Labels, l)
	}
	for _, path := range part.Paths {
		moved := make([]Point, len(path.Points))
		for i, at := range path.Points {
			moved[i] = Point{at.X + x, at.Y + y}
		}
		path.Points = moved
		p.Paths = append(p.Paths, path)
	}
	p.W, p.H = max(p.W, x+part.W), max(p.H, y+part.H)
}

func (p *Picture) rule(from, to Point) {
	p.Paths = append(p.Paths, Path{Points: []Point{from, to}, Link: Rule})
}

func distance(a, b Point) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

// toward returns the point at length from a on the way to b.
func toward(a, b Point, length float64) Point {
	share := length / distance(a, b)
	return Point{a.X + (b.X-a.X)*share, a.Y + (b.Y-a.Y)*share}
}

// corners returns points without those that repeat or lie on a straight run.
func corners(points ...Point) []Point {
	near := func(a, b float64) bool { return math.Abs(a-b) < 0.01 }
	var kept []Point
	for _, p := range points {
		n := len(kept)
		switch {
		case n >= 1 && near(distance(kept[n-1], p), 0):
		case n >= 2 && (near(kept[n-2].X, p.X) && near(kept[n-1].X, p.X) || near(kept[n-2].Y, p.Y) && near(kept[n-1].Y, p.Y)):
			kept[n-1] = p
		default:
			kept = append(kept, p)
		}
	}
	return kept
}
