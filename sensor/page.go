// Package sensor decides which action a person's gesture is, and whether it counts.
//
// The page is data. An adapter captures each gesture at once, and the watcher may judge it later.
// The watcher never touches the DOM: it gives the adapter commands, whose answers may come late.
package sensor

import "footfall/core/value"

// Moment is the type of DOM event at which a gesture counts.
type Moment string

// The moments.
const (
	Click   Moment = "click"
	KeyDown Moment = "keydown"
	Change  Moment = "change"
	Input   Moment = "input"
)

// Gesture is one DOM event, as the page stood before the app's handlers.
type Gesture struct {
	Moment Moment
	Key    string
	// Trusted says that a person made it.
	Trusted bool
	// Live says that it happened on a real page, where the app's own handler runs and a contract can be asked.
	Live bool
	// Afterwards says that the app will have handled it by the time it is judged.
	Afterwards bool
	// Turn is the same for events that belong to one gesture.
	Turn int
	// Path lists the target and its ancestors, nearest first.
	Path []Element
}

// Page is the adapter's side of the DOM.
type Page interface {
	// Listen replaces the set of moments that the adapter captures.
	Listen(moments []Moment)
	// Commits asks a declared control whether this gesture is its action.
	Commits(control value.Value, answer func(bool, error))
	// Read asks a declared control for its payload.
	Read(control value.Value, answer func(value.Value, error))
	// After runs task once ms have passed.
	After(ms float64, task func()) (cancel func())
	Report(report Report)
}

// Session is where gestures are recorded.
type Session interface {
	// Edges lists the actions that are served now.
	Edges() ([]Edge, error)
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
	// Gesture is the kind of its binding, or "". Role, Name and Actuation belong to an element binding.
	Gesture, Role, Name, Actuation string
	// TakesValue is set if it declares an input, and TakesNothing if it declares that it has none.
	TakesValue, TakesNothing bool
	// Instances is nil unless its container repeats.
	Instances []string
	// OfferID is set if a fire has to cite it.
	OfferID string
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
	// VerifyWithinMs is how long the page gets to make the action's contract hold. If nil, it is not asked.
	VerifyWithinMs *float64
	// Afterwards says that the app has handled the gesture already.
	Afterwards bool
}
