package teach

import (
	"slices"
	"strings"

	"footfall/core/value"
)

var controlRoles = strings.Fields("button link menuitem menuitemcheckbox menuitemradio tab treeitem option row img")

func readGesture(lesson int, v value.Value) *gesture {
	is := func(key string) bool { return v.Get(key).IsTrue() }
	g := &gesture{
		kind: v.Get("type").Str(), use: v.Get("use").Str(), lesson: lesson, control: readElement(v.Get("control")), rows: value.ReadEach(v.Get("around"), readRow),
		fields: value.ReadEach(v.Get("fields"), readElement), byAgent: is("byAgent"), dragged: is("dragged"), submits: is("submits"),
		inForm: is("inForm"), inDialog: is("inDialog"), inPopup: is("inPopup"), inFrame: is("inFrame"),
	}
	if v.Get("kind").Is("point") {
		g.kind = "point"
	}
	if slices.Contains(controlRoles, g.control.role) || g.control.isField() {
		return g
	}
	// What is only a paragraph or a cell counts as having no role, and its words as no name.
	g.control.role, g.control.name = "", ""
	g.control.handles = keep(g.control.handles, func(h handle) bool { return h.by != "label" })
	return g
}

func readView(v value.Value) *view {
	elements := func(key string) []element { return value.ReadEach(v.Get(key), readElement) }
	return &view{
		document: v.Get("document").Num(), digest: v.Get("digest").Num(), address: readAddress(v.Get("path").Str()), roots: value.ReadEach(v.Get("roots"), readHandle),
		headings: v.Get("headings").Texts(), crumbs: v.Get("crumbs").Texts(), entry: v.Get("entry").Str(), rowGone: v.Get("rowGone").IsTrue(),
		controls: elements("controls"), popups: elements("popups"), messages: elements("messages"), echoes: elements("echoes"),
		main: readElement(v.Get("main")), table: readElement(v.Get("table")),
	}
}

func readElement(v value.Value) element {
	is := func(key string) bool { return v.Get(key).IsTrue() }
	str := func(key string) string { return v.Get(key).Str() }
	return element{
		tag: str("tag"), role: str("role"), name: str("name"), text: str("text"), hoverName: is("hoverName"),
		handles: value.ReadEach(v.Get("handles"), readHandle), holders: value.ReadEach(v.Get("holders"), func(v value.Value) []handle { return value.ReadEach(v, readHandle) }),
		number: v.IntAt("number"), inputType: str("type"), value: str("value"), path: str("path"), sought: str("sought"),
		takesText: is("takesText"), toggles: is("toggles"), multiple: is("multiple"), required: is("required"), secret: is("secret"),
		edited: is("edited"), inHeading: is("inHeading"), options: v.Get("options").Texts(),
	}
}

func readHandle(v value.Value) handle {
	return handle{v.Get("by").Str(), v.Get("word").Str(), v.Get("css").Str(), v.IntAt("count"), v.IntAt("alone")}
}

func readRow(v value.Value) row {
	return row{
		element: readElement(v), level: v.IntAt("level"), size: v.IntAt("size"), twins: v.IntAt("twins"), marked: v.Get("marked").IsTrue(),
		shared: v.Get("shared").Texts(),
		parts: value.ReadEach(v.Get("parts"), func(v value.Value) part {
			return part{readHandle(v), v.Get("text").Str(), v.Get("isControl").IsTrue(), v.IntAt("missing"), v.IntAt("repeated")}
		}),
	}
}
