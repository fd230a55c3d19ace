package graph

import (
	"slices"

	"footfall/core/base/route"
	"footfall/core/base/text"
	"footfall/core/value"
)

// Place ties a node to a live page.
type Place struct {
	// Element is a container's own element. For a page it is one that tells it from another at the same address.
	Element *Locator
	Rows    *Rows
	// Shows is what an agent may read there.
	Shows Readings
	// InstanceParameter is the part of a page's route that says which record it shows, or "".
	InstanceParameter string

	authored []value.Field
}

// Rows finds the rendered cards of a repeating container.
type Rows struct {
	Selector string
	// A row's key is in the element that KeySelector finds in it, or else in the row itself: in KeyAttribute, or else its text.
	KeySelector, KeyAttribute string
}

// Reading is one named fact about a page.
type Reading struct {
	Name string
	// Kind is "count", "present", "checked", "text", "texts" or "value".
	Kind    string
	Locator *Locator
}

// Readings is a table of them, in order.
type Readings []Reading

// Locators returns that of each reading.
func (r Readings) Locators() (all []*Locator) {
	for _, reading := range r {
		all = append(all, reading.Locator)
	}
	return all
}

// RowsNode returns the nearest node at or above n that has rows, or nil. A modal is outside the rows around it.
func (n *Node) RowsNode() *Node {
	for ; n != nil && n.Rows == nil; n = n.Parent {
		if n.Kind == KindModal {
			return nil
		}
	}
	return n
}

func (c *compiler) readPlace(f fields, node *Node) {
	node.Place = Place{Element: f.refusePlaceholders("element", f.locator("element")), Shows: readReadings(f, "shows"), authored: f.keep(placeShape.Names()...)}
	if f.get("rows").Given() {
		node.Rows = readRows(f.child("rows"))
		if !node.Repeats {
			f.fault("rows", `needs "repeats: true" beside it`)
		}
	}
	if name := f.optionalText("instance"); name != nil {
		page := c.graph.Pages.Get(node.Path)
		node.InstanceParameter = *name
		if page == nil {
			f.fault("instance", `is only for a page. The cards of a container come from "rows"`)
		} else if page.Route == nil || !slices.Contains(route.Parse(*page.Route).Parameters(), *name) {
			f.fault("instance", "is "+text.Quote(*name)+", so the page's route needs the parameter "+text.Quote(":"+*name))
		}
	}
}

func readRows(f fields) *Rows {
	rows, key := &Rows{Selector: f.sentence("selector")}, f.child("key")
	switch byText := key.get("text").Given(); {
	case byText == key.get("attribute").Given() || byText && key.get("selector").Given():
		f.fault("key", "must be {text: CSS} or {attribute, selector?}")
	case byText:
		rows.KeySelector = key.sentence("text")
	default:
		rows.KeyAttribute, rows.KeySelector = key.sentence("attribute"), key.selector("selector")
	}
	return rows
}

func readReadings(f fields, key string) (readings Readings) {
	f.each(key, func(name string, _ value.Value) {
		table := f.child(key)
		reading := table.child(name)
		kinds := reading.authored.Entries().Keys()
		if len(kinds) != 1 {
			table.fault(name, "must have exactly one key, out of "+text.List(readingShape.Names())+", and a locator under it")
			return
		}
		readings = append(readings, Reading{name, kinds[0], reading.refusePlaceholders(kinds[0], reading.requiredLocator(kinds[0]))})
	})
	return readings
}

// readPageState names its locators as the author wrote them, wherever the compiled form keeps them.
func (c *compiler) readPageState(f fields) {
	f.prefix = ""
	c.graph.PageState, c.graph.authored = readReadings(f, "pageState"), f.keep("pageState", "ignoreRequests")
	c.graph.IgnoreRequests = f.get("ignoreRequests").Texts()
}
