package watch

import (
	"slices"

	"footfall/sensor/protocol"
)

func (g *Gesture) isEnter() bool { return g.Moment == KeyDown && g.Key == "Enter" }

// isPress reports whether a key activates a control. On a real page Space in a field is only text.
func (g *Gesture) isPress() bool {
	if g.Moment != KeyDown || g.Composing || !slices.Contains(protocol.PressKeys, g.Key) {
		return false
	}
	return g.isEnter() || !g.Live || !g.Path[0].TakesText()
}

// isEdit reports whether the field has changed already.
func (g *Gesture) isEdit() bool {
	return g.Moment == Change || g.Moment == Input || g.Moment == Leave || g.Moment == KeyDown && g.Path[0].TakesText()
}

// pressedByKey lists the roles that a key activates, where the browser makes no click of it.
var pressedByKey = []string{"button", "link", "checkbox", "switch", "radio", "tab", "option", "treeitem", "menuitem", "menuitemcheckbox", "menuitemradio"}

// standsFor returns the other moment that a gesture on a real page counts as, or "".
func (g *Gesture) standsFor() Moment {
	target := &g.Path[0]
	switch role := target.Role(); {
	case !g.Live:
	case g.Moment == Leave && target.Editable:
		return Change
	case g.Moment != KeyDown || target.Depth > 0 || !slices.Contains(pressedByKey, role):
	case target.Is("button") || target.Is("input") || target.Is("summary") || target.HasHref && g.isEnter():
	case role == "link" && !g.isEnter() || (role == "checkbox" || role == "radio") && g.isEnter():
	default:
		return Click
	}
	return ""
}

// momentOf returns when an edge's element binding counts, or "".
func (w *Watcher) momentOf(edge *Edge) Moment {
	switch edge.Actuation {
	case "click", "check":
		return Click
	case "dblclick":
		return DoubleClick
	case "rightclick", "upload", "drag":
		return w.longerMoment(edge)
	case "press":
		return KeyDown
	case "type", "select":
		if edge.SubmitKey {
			return KeyDown
		}
		return w.options.Cadence.moment()
	}
	return ""
}

// longerMoment is for the gestures that only a real page can tell of.
func (w *Watcher) longerMoment(edge *Edge) Moment {
	switch {
	case w.options.Own == nil || w.options.Own.live == nil:
		return ""
	case edge.Actuation == "rightclick":
		return RightClick
	}
	return Moment(edge.Actuation)
}

// isUse reports whether a gesture, taken as one at a moment, is the use of an element that an edge's binding asks for.
func (w *Watcher) isUse(g *Gesture, moment Moment, edge *Edge, element *protocol.Element) bool {
	switch {
	case g.Picked != nil || g.Live && edge.Actuation == "select" && element.IsCustomList():
		return g.Picked != nil && edge.Actuation == "select"
	case moment == Grab || moment == Drag:
		return edge.Actuation == "drag" && (moment == Grab || edge.To == nil || g.destination(&edge.Control) != nil)
	case moment == Leave:
		return edge.SubmitOnBlur && !g.Cancelled
	case edge.SubmitKey:
		return g.isEnter() && (!g.Shift || element.Is("input"))
	}
	return w.momentOf(edge) == moment
}

// actuation names what the person did.
func (g *Gesture) actuation() string {
	switch {
	case g.Moment == Click || g.standsFor() == Click:
		return "click"
	case g.Moment == DoubleClick:
		return "dblclick"
	case g.Moment == RightClick:
		return "rightclick"
	case g.Moment == Upload || g.Moment == Drag:
		return string(g.Moment)
	case g.Moment == KeyDown:
		return "press"
	case g.Picked != nil || g.Path[0].Is("select"):
		return "select"
	}
	return "type"
}
