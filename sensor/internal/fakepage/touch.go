package fakepage

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"footfall/sensor/protocol"
)

// Touch implements page.Hand. An element that has left the page gets no event.
func (d *DOM) Touch(t protocol.Touch, answer func(protocol.Touched, error)) {
	n, err := d.byRef(t.Ref), d.Broken
	touched := protocol.Touched{Missing: n == nil}
	if n != nil && err == nil {
		event := string(t.Move) + " " + n.Attr["id"]
		d.touches = append(d.touches, event+detail(t))
		touched.Invalid = d.act(n, t)
		touched.Done = t.Move == protocol.Carry
		if t.Move == protocol.FindChooser && n.Attr["type"] == "file" {
			touched.Chooser = t.Ref
		}
		if d.On[event] != nil && touched.Invalid == nil {
			handler := d.On[event]
			delete(d.On, event)
			handler()
		}
	}
	d.deliver(func() { answer(touched, err) })
}

func detail(t protocol.Touch) string {
	switch {
	case t.Move == protocol.Type:
		return "=" + t.Text
	case t.Move == protocol.Choose:
		return fmt.Sprint("=", t.Options)
	case t.Move == protocol.Up && t.Clicks == 2:
		return " again"
	case t.Move != protocol.Press:
		return ""
	}
	keys := "="
	for i, held := range []bool{t.Key.Mod, t.Key.Ctrl, t.Key.Meta, t.Key.Alt, t.Key.Shift} {
		if held {
			keys += []string{"Mod+", "Ctrl+", "Meta+", "Alt+", "Shift+"}[i]
		}
	}
	return keys + strings.Replace(t.Key.Name, " ", "Space", 1)
}

// act does what a browser would, and returns the fields that block a submit.
func (d *DOM) act(n *Node, t protocol.Touch) (invalid []protocol.InvalidField) {
	switch e := n.element(); {
	case t.Move == protocol.Focus:
		d.Focused = n.Attr["id"]
	case t.Move == protocol.Type:
		n.Attr["value"] = t.Text
	case t.Move == protocol.Choose:
		for i, option := range n.children {
			option.Set("checked", slices.Contains(t.Options, i))
		}
	case t.Move == protocol.Up && e.Toggles():
		n.Set("checked", e.IsRadio() || !n.Has("checked"))
	case t.Move == protocol.Up && n.tag == "button" || t.Key.Name == "Enter":
		d.submit(n)
		for _, field := range n.inItsForm("[required]") {
			if field.Attr["value"] == "" {
				invalid = append(invalid, protocol.InvalidField{Ref: field.ref, Name: field.Attr["name"], Message: "Required"})
			}
		}
	}
	return invalid
}

var wholeClick = regexp.MustCompile(`hover (\w+), down (\w+), focus (\w+), up (\w+)`)

// Touches returns those since the last call. The four moves of a click on one element are written as "click".
func (d *DOM) Touches() string {
	all := strings.Join(d.touches, ", ")
	d.touches = nil
	return wholeClick.ReplaceAllStringFunc(all, func(moves string) string {
		if ids := slices.Compact(wholeClick.FindStringSubmatch(moves)[1:]); len(ids) == 1 {
			return "click " + ids[0]
		}
		return moves
	})
}
