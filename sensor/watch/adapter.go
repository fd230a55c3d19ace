// Package watch decides which action a person's gesture is, and whether it counts.
//
// The page is data. An adapter captures each gesture at once, and the watcher may judge it later.
// The watcher never touches the DOM: it gives the adapter commands, whose answers may come late.
package watch

import (
	"footfall/core/graph"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// Moment is the type of DOM event at which a gesture counts.
type Moment string

// The moments. Only a real page has those after Input.
const (
	Click       Moment = "click"
	KeyDown     Moment = "keydown"
	Change      Moment = "change"
	Input       Moment = "input"
	DoubleClick Moment = "dblclick"
	RightClick  Moment = "contextmenu"
	// Upload is files being chosen or dropped. Digests follows it once they have been read.
	Upload  Moment = "upload"
	Digests Moment = "digests"
	// Drag is the end of one, and Grab a press with which one may begin.
	Drag Moment = "drag"
	Grab Moment = "grab"
	// Leave is the focus leaving a field that a person has edited.
	Leave Moment = "blur"
	// Prelude and Hover never count, but may be the use of an opener.
	Prelude Moment = "prelude"
	Hover   Moment = "pointerover"
)

// Gesture is one DOM event, as the page stood before the app's handlers.
type Gesture struct {
	Moment Moment
	Key    string
	// Shift is held, and Composing says that an input method has the key.
	Shift, Composing bool
	// ByPerson says that a person made it, as CreditRules decides.
	ByPerson bool
	// Live says that it happened on a real page, where the app's own handler runs and a contract can be asked.
	Live bool
	// Afterwards says that the app will have handled it by the time it is judged.
	Afterwards bool
	// BeforeSession says that it was made before there was a session, so the page has moved on. Elsewhere adds that it was on another document.
	BeforeSession, Elsewhere bool
	// AmongOthers adds that other gestures came before the session too.
	AmongOthers bool
	// Held says that it counts only if the adapter later calls Land: a press that no click may follow, or a submit that may be blocked.
	Held bool
	// Cancelled says that the person pressed Escape before they left the field.
	Cancelled bool
	// Picked is the name of the option chosen in a list that the app draws. The path is then the list's own.
	Picked *string
	// Turn is the same for events that belong to one gesture.
	Turn int
	Path protocol.Path
	// Onto is where a drag ended, and Previous and Next are the items on either side of that.
	Onto, Previous, Next protocol.Path
	// Files goes with Digests.
	Files value.Value
}

// ReadGesture reads a gesture as a page sends it.
func ReadGesture(v value.Value) Gesture {
	flag := func(key string) bool { return v.Get(key).IsTrue() }
	return Gesture{
		Moment:        Moment(v.Get("type").Str()),
		Key:           v.Get("key").Str(),
		Shift:         flag("shift"),
		Composing:     flag("composing"),
		ByPerson:      isByPerson(v),
		Live:          flag("live"),
		Afterwards:    flag("afterwards"),
		BeforeSession: flag("beforeSession"),
		AmongOthers:   flag("amongOthers"),
		Elsewhere:     flag("elsewhere"),
		Held:          flag("held"),
		Cancelled:     flag("cancelled"),
		Picked:        v.Get("picked").GivenText(),
		Turn:          v.IntAt("turn"),
		Onto:          protocol.ReadPath(v.Get("onto")),
		Previous:      protocol.ReadPath(v.Get("previous")),
		Next:          protocol.ReadPath(v.Get("next")),
		Files:         v.Get("files"),
		Path:          protocol.ReadPath(v.Get("path")),
	}
}

// Page is the adapter's side of the DOM.
type Page interface {
	// Listen replaces the set of moments that the adapter captures.
	Listen(moments []Moment)
	// Prepare replaces what it finds out about each gesture's path.
	Prepare(plan *protocol.Plan)
	// Commits asks a declared control whether this gesture is its action.
	Commits(control value.Value, answer func(bool, error))
	// Read asks a declared control for its payload.
	Read(control value.Value, answer func(value.Value, error))
	// After runs task once ms have passed, and AfterHandlers once the app has dealt with the current event.
	After(ms float64, task func()) (cancel func())
	AfterHandlers(task func())
	// Nudge has the adapter call Land now, if it can tell already that the held gesture counts.
	Nudge()
	Report(report Report)
}

// Session is where gestures are recorded.
type Session interface {
	// Edges lists the actions that are served now. While nothing has changed it may give the very same ones.
	Edges() ([]*Edge, error)
	// Record makes a record-only fire as the user, and returns its result.
	Record(row Row) (value.Value, error)
	// RunsOnce reports whether an action may be done only once, and Witness says that a person has used such a one unrecorded.
	RunsOnce(edge string) bool
	Witness(target Target)
	Sync(path string) error
	// ServeHolds lets the session show what a declared control holds.
	ServeHolds(edge string, control value.Value) (release func())
}

// Edge is what the sensor needs to know of a served action.
type Edge struct {
	ID string
	graph.Control
	Scope protocol.Scope
	// TakesValue is set if it declares an input, and TakesNothing if it declares that it has none.
	TakesValue, TakesNothing bool
	// Instances is nil unless its container repeats.
	Instances func() []string
	// OfferID is nil unless a fire has to cite an offer.
	OfferID func() string
}

// Target is an action, or one card's.
type Target struct {
	Edge     string
	Instance *string
}

// String writes the target as "edge" or "edge[instance]".
func (t Target) String() string {
	if t.Instance == nil {
		return t.Edge
	}
	return t.Edge + "[" + *t.Instance + "]"
}

// Row is a gesture to record.
type Row struct {
	Target
	Payload value.Value
	OfferID string
	session.Sensing
}
