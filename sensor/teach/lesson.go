// Package teach drafts a map from a person's use of a site.
//
// The page reports each gesture with every simple way of finding its control again, and then what
// changed. This package chooses among those. It is never given what the person typed.
package teach

import (
	"slices"

	"footfall/core/value"
	"footfall/sensor/protocol"
)

// handle is a simple selector. by is the attribute that it rests on, and word the value of that.
type handle struct {
	by, word, css string
	reach
}

// reach is how many elements something matches in the page, and in the row of the gesture.
type reach struct{ inPage, inRow int }

type element struct {
	protocol.Element
	// name is "" if it has none, or if the person typed it. namesakes counts the controls that share it.
	name      string
	namesakes reach
	// nameVaries says that the name repeats some text of its row.
	nameVaries, takesText, required bool
	handles                         []handle
}

// row is what may be one of a list.
type row struct {
	tag, keyAttribute string
	// holders is its parent and those above, and texts the parts of it that have text.
	holders, texts []element
}

// address has the segments of the path and of a fragment that is a route. One that the person typed is "".
type address struct{ path, fragment []string }

type gesture struct {
	// kind is the type of its event.
	kind    string
	address address
	control element
	row     *row
	// picked is set for an option of a list that the app draws, and inForm for a field whose form has a submit button.
	picked, inForm bool
	// fields is the form that the control submits.
	fields  []element
	outcome *outcome
}

type outcome struct {
	address              address
	newDocument, rowGone bool
	changes              []change
	echo                 *echo
}

// change is a selector that matches differently afterwards.
type change struct {
	handle
	before, after         int
	appeared, textChanged bool
}

// echo is where typed text has turned up. field is its place among the gesture's fields.
type echo struct {
	field   int
	element element
	row     *row
}

// readLessons gives each gesture its outcome. A new document is one only for a gesture that could have loaded it.
func readLessons(lessons value.Value) (gestures []*gesture) {
	for _, lesson := range lessons.Items() {
		get := lesson.Get
		if get("kind").Is("gesture") {
			gestures = append(gestures, &gesture{
				kind: get("type").Str(), address: readAddress(get("address")), control: readElement(get("control")), row: readRow(get("row")),
				picked: get("picked").IsTrue(), inForm: get("inForm").IsTrue(), fields: each(get("fields"), readElement),
			})
		} else if gestures != nil {
			if last, o := gestures[len(gestures)-1], readOutcome(lesson); last.outcome == nil || o.newDocument && last.mayStillLeave() {
				last.outcome = o
			}
		}
	}
	return gestures
}

func (g *gesture) mayStillLeave() bool {
	return !g.outcome.newDocument && g.outcome.address.route() == g.address.route() && (g.fields != nil || g.control.HasHref)
}

func readOutcome(v value.Value) *outcome {
	o := &outcome{address: readAddress(v.Get("address")), newDocument: v.Get("newDocument").IsTrue(), rowGone: v.Get("rowGone").IsTrue()}
	o.changes = each(v.Get("changes"), func(v value.Value) change {
		return change{readHandle(v), number(v, "before"), number(v, "after"), v.Get("appeared").IsTrue(), v.Get("textChanged").IsTrue()}
	})
	if e := v.Get("echo"); e.IsObject() {
		o.echo = &echo{number(e, "field"), readElement(e.Get("element")), readRow(e.Get("row"))}
	}
	return o
}

func readElement(v value.Value) element {
	return element{
		Element: protocol.ReadElement(v), name: v.Get("name").Str(), namesakes: readReach(v.Get("namesakes")),
		nameVaries: v.Get("nameHasRowText").IsTrue(), takesText: v.Get("takesText").IsTrue(), required: v.Get("required").IsTrue(),
		handles: each(v.Get("handles"), readHandle),
	}
}

func readHandle(v value.Value) handle {
	return handle{v.Get("by").Str(), v.Get("word").Str(), v.Get("css").Str(), readReach(v)}
}

func readReach(v value.Value) reach { return reach{number(v, "inPage"), number(v, "inRow")} }

func readRow(v value.Value) *row {
	if !v.IsObject() {
		return nil
	}
	return &row{v.Get("tag").Str(), v.Get("keyAttribute").Str(), each(v.Get("holders"), readElement), each(v.Get("texts"), readElement)}
}

func readAddress(v value.Value) address {
	return address{each(v.Get("path"), value.Value.Str), each(v.Get("fragment"), value.Value.Str)}
}

func number(v value.Value, key string) int { return int(v.Get(key).Num()) }

func each[T any](list value.Value, read func(value.Value) T) (all []T) {
	for _, item := range list.Items() {
		all = append(all, read(item))
	}
	return slices.Clip(all)
}
