package drive

import (
	"cmp"
	"strings"

	"footfall/core/base/text"
	"footfall/sensor/protocol"
)

const longestStepName = 60

// stepVerbs has the moves that end a step as a person would count them.
var stepVerbs = map[protocol.Move]string{
	protocol.Up: "Clicked", protocol.RightUp: "Right-clicked", protocol.Type: "Typed in", protocol.Choose: "Chose in",
	protocol.Grip: "Picked up", protocol.Drop: "Dropped", protocol.Attach: "Attached files to", protocol.DropFiles: "Dropped files on",
}

// controlName is an element as the run last read it.
type controlName struct{ role, name string }

func (r *run) noteNames(results []protocol.Result) {
	for _, result := range results {
		for i := range result.Found {
			if f := &result.Found[i]; f.Element.Tag != "" {
				r.names[f.Ref] = controlName{cmp.Or(f.Element.Role(), "element"), cmp.Or(f.Element.Name(), r.names[f.Ref].name)}
			}
		}
	}
}

// noteStep tells the session of a move that has reached the page. It never gives the text that was typed.
func (r *run) noteStep(t protocol.Touch) {
	verb := stepVerbs[t.Move]
	switch {
	case t.Move == protocol.Visit:
		r.job.NoteStep("Went to an address")
		return
	case t.Move == protocol.ScrollView:
		r.job.NoteStep("Scrolled")
		return
	case t.Move == protocol.Hover && r.final && r.job.Action.Control.Actuation == "hover":
		verb = "Pointed at"
	case t.Move == protocol.Press:
		verb = "Pressed " + keyInWords(t.Key) + " on"
	case verb == "" || t.Move == protocol.Type && t.Step > 0:
		return
	}
	control := r.names[t.Ref]
	step := verb + " the " + cmp.Or(control.role, "element")
	// An option, or a control that is found by the input, is named as the input is.
	if control.name != "" && !r.job.HidesInput() {
		step += " " + text.Quote(text.Clip(control.name, longestStepName))
	}
	if r.field != "" {
		step += ", for " + text.Clip(r.field, longestStepName)
	}
	r.job.NoteStep(step)
}

// keyInWords leaves out a plain character, which may be part of the input.
func keyInWords(key protocol.Key) string {
	var parts []string
	for i, held := range []bool{key.Mod, key.Ctrl, key.Meta, key.Alt, key.Shift} {
		if held {
			parts = append(parts, [...]string{"Mod", "Control", "Meta", "Alt", "Shift"}[i])
		}
	}
	if text.Len(key.Name) == 1 && !key.Mod && !key.Ctrl && !key.Meta && !key.Alt {
		return "a key"
	}
	return strings.Join(append(parts, key.Name), "+")
}
