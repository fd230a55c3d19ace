package drive

import (
	"slices"
	"strings"

	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/state/settle"
	"footfall/sensor/protocol"
)

// mostRelocations is how often an element that the app keeps replacing is looked for again.
const mostRelocations = 3

// perform makes the gesture that is the action itself.
func (r *run) perform() {
	control, content := &r.job.Action.Control, protocol.Content(r.job.Payload)
	s := r.own(control.Locator)
	s.submits = control.SubmitKey || control.Actuation == "press" && keysOf(control.Chord)[0].Name == "Enter"
	switch {
	case control.Actuation == "upload":
		r.upload(s)
	case control.Actuation == "drag":
		r.drag(s)
	case r.isChoice():
		r.rereadBeforeChoice(s, func() { r.last(func() { r.set(s, "", content, r.finish) }) })
	case control.SubmitKey:
		r.typeOwn(content, r.submit)
	case control.Actuation == "type":
		r.last(func() { r.typeOwn(content, func(sought) { r.finish() }) })
	default:
		r.locate(s, func(f protocol.Found) {
			switch {
			case control.Actuation == "" && f.Element.TakesText():
				r.last(func() { r.typeOwn(content, func(sought) { r.finish() }) })
			case control.Actuation == "" && r.cannotBeClicked():
				r.unusable("")
			default:
				r.last(func() { r.actuate(s, f, control.Actuation, r.finish) })
			}
		})
	}
}

// cannotBeClicked reports whether a click would drop part of the input. A binding with no actuation got through the gate as one that might type.
func (r *run) cannotBeClicked() bool {
	clicked := *r.job.Action
	clicked.Control.Actuation = "click"
	return gate.UnusedInput(&clicked, r.job.Payload) != nil
}

func (r *run) isChoice() bool {
	return r.job.Action.Control.Actuation == "select" || r.job.Action.Control.Actuation == "check"
}

// submit looks again, since typing may have replaced the field or changed which button Enter presses.
// What typing has brought up over the field does not matter to a key.
func (r *run) submit(s sought) {
	r.await(s, func(found []protocol.Found, crowded bool) (*settle.PageRefusal, func()) {
		for i := range found {
			if found[i].Ref == r.typedInto && found[i].Use != nil {
				found = found[i : i+1]
				found[0].Use.Blocked = false
				break
			}
		}
		one, reason := theOne(found, crowded)
		if one == nil {
			return &settle.PageRefusal{Reason: reason}, nil
		}
		return nil, func() {
			r.ifAllowed(*one, true, func() { r.last(func() { r.actuate(s, *one, "press", r.finish) }) })
		}
	})
}

// actuate clicks an element, unless the actuation says otherwise.
func (r *run) actuate(s sought, f protocol.Found, actuation string, then func()) {
	switch actuation {
	case "hover":
		r.touchOrRefind(s, f, protocol.Touch{Move: protocol.Hover}, func(protocol.Found) { then() })
	case "press":
		key := protocol.Key{Name: "Enter"}
		if f.Element.Toggles() {
			key.Name = " "
		}
		if chord := r.job.Action.Control.Chord; chord != "" {
			key = parseChord(chord)[0]
		}
		r.touchOrRefind(s, f, protocol.Touch{Move: protocol.Press, Key: key}, func(protocol.Found) { then() })
	case "rightclick":
		r.rightClick(s, f, then)
	case "dblclick":
		r.click(s, f, 1, func(f protocol.Found) { r.click(s, f, 2, func(protocol.Found) { then() }) })
	default:
		r.click(s, f, 1, func(protocol.Found) { then() })
	}
}

// touchOrRefind sends a touch, and finds the element again if the app has replaced it meanwhile.
func (r *run) touchOrRefind(s sought, f protocol.Found, t protocol.Touch, then func(protocol.Found)) {
	var attempt func(f protocol.Found, left int)
	attempt = func(f protocol.Found, left int) {
		t.Ref = f.Ref
		r.touch(t, func(missing bool) {
			switch {
			case !missing:
				then(f)
			case left == 0:
				r.refuse(settle.ElementNotFound)
			default:
				r.locate(s, func(again protocol.Found) { attempt(again, left-1) })
			}
		})
	}
	attempt(f, mostRelocations)
}

// click takes an element that leaves when it is pressed to have acted. One that leaves when the focus moves was only redrawn.
func (r *run) click(s sought, f protocol.Found, clicks int, then func(protocol.Found)) {
	release := func(f protocol.Found, then func(missing bool)) {
		r.touch(protocol.Touch{Move: protocol.Up, Ref: f.Ref, Clicks: clicks}, then)
	}
	r.touchOrRefind(s, f, protocol.Touch{Move: protocol.Hover, Clicks: clicks}, func(f protocol.Found) {
		r.touchOrRefind(s, f, protocol.Touch{Move: protocol.Down, Clicks: clicks}, func(f protocol.Found) {
			r.touch(protocol.Touch{Move: protocol.Focus, Ref: f.Ref}, func(acted bool) {
				release(f, func(missing bool) {
					if acted || !missing {
						then(f)
						return
					}
					r.look(s, func(found []protocol.Found, crowded bool) {
						if again, _ := theOne(found, crowded); again != nil && !r.guard.forbids(again.Use, false) {
							release(*again, func(bool) { then(*again) })
						} else {
							then(f)
						}
					})
				})
			})
		})
	})
}

func (r *run) rightClick(s sought, f protocol.Found, then func()) {
	r.touchOrRefind(s, f, protocol.Touch{Move: protocol.Hover}, func(f protocol.Found) {
		r.touchOrRefind(s, f, protocol.Touch{Move: protocol.RightDown}, func(f protocol.Found) {
			r.touch(protocol.Touch{Move: protocol.Focus, Ref: f.Ref}, func(acted bool) {
				if acted {
					then()
					return
				}
				r.touchOrRefind(s, f, protocol.Touch{Move: protocol.RightUp}, func(protocol.Found) { then() })
			})
		})
	})
}

// tab clicks the tab that controls a node's element, or else the one that is named after the node.
func (r *run) tab() {
	target, panel := r.job.Action.Control.Tab, protocol.Query{}
	if node := r.session.Graph().Nodes.Get(target); node != nil {
		panel = protocol.Query{Find: node.Element, Limit: mostWeighed}
	}
	r.read([]protocol.Query{panel}, func(panels []protocol.Result) {
		s := sought{locator: &graph.Locator{Role: "tab"}, keep: func(f protocol.Found) bool {
			return f.Use != nil && slices.ContainsFunc(panels[0].Found, func(p protocol.Found) bool { return p.Ref == f.Use.Controls }) ||
				namesTab(r.session.Graph(), target, f.Element.Name())
		}}
		r.locate(s, func(f protocol.Found) { r.last(func() { r.actuate(s, f, "click", r.finish) }) })
	})
}

// namesTab reports whether a tab is named after the node at a path.
func namesTab(g *graph.Graph, target, given string) bool {
	names := []string{graph.NameOf(target)}
	if node := g.Nodes.Get(target); node != nil {
		if node.Description != nil {
			names = append(names, *node.Description)
		}
		if node.Element != nil && node.Element.Names != nil && len(node.Element.Names[0]) == 1 {
			names = append(names, node.Element.Names[0][0])
		}
	}
	spaced := strings.NewReplacer("-", " ", "_", " ").Replace
	return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(spaced(name), spaced(given)) })
}
