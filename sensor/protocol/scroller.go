package protocol

import "footfall/core/value"

// Scroller is the box that scrolls a list. Its Ref is 0 if there is none. Lengths are in pixels.
type Scroller struct {
	// Top is how far it is scrolled, Most how far it can be, and Height how much of it shows.
	Ref, Top, Most, Height int
	// Windowed says that it draws only the items that are scrolled to, and Drawn that it has caught up with Top.
	Windowed, Drawn bool
}

func readScroller(v value.Value) Scroller {
	return Scroller{v.IntAt("ref"), v.IntAt("top"), v.IntAt("most"), v.IntAt("height"), v.Get("windowed").IsTrue(), v.Get("drawn").IsTrue()}
}
