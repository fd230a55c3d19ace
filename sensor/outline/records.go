package outline

// findRecords gives each control its row, or the box that sets it apart from its namesakes, whichever is larger.
func findRecords(controls []*Control) {
	latest := make(map[digest]*Control, len(controls))
	widen := func(c *Control, box *node) {
		if box != c.node && (c.record == nil || box.holds(c.record)) {
			c.record = box
		}
	}
	boxes := map[*Control]*node{}
	for _, c := range controls {
		c.record = c.node.nearest(func(n *node) bool { return isRow(n.role) || n.isControl && n.role == clickable && n.holdsControl })
		kind := digestOf(c.Role).and(digestOf(c.trueName)).and(digestOf(c.Hint))
		if part := c.node.parent.nearest(func(n *node) bool { return isDialog(n.role) || isAside(n.role) || n.role == "main" }); part != nil {
			kind = kind.and(digest(part.index))
		}
		before := latest[kind]
		latest[kind] = c
		if before == nil || before.node.holds(c.node) {
			continue
		}
		own := c.node.nearest(func(n *node) bool { return n.parent.holds(before.node) })
		other := before.node.nearest(func(n *node) bool { return n.parent == own.parent })
		if own.text != other.text {
			continue
		}
		boxes[c] = own
		if known := boxes[before]; known == nil || known.holds(other) {
			boxes[before] = other
		}
	}
	for c, box := range boxes {
		widen(c, box)
		if c.record == nil {
			c.record = lineOf(c.node)
		}
	}
}

// lineOf stands for the record of a control that has no box of its own: the texts between it and its namesakes, on either side.
func lineOf(n *node) *node {
	return &node{kind: '<', parent: n.parent, index: n.index, last: n.last, digests: digests{words: n.parent.words}}
}
