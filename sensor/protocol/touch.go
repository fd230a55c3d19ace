package protocol

import (
	"footfall/core/input/upload"
	"footfall/core/value"
)

// Hand reads a page and sends it events. It answers a touch once the page has had a task in which to respond.
type Hand interface {
	Reader
	Touch(touch Touch, answer func(Touched, error))
}

// Move is one thing that a hand can do.
type Move string

// The moves. A click is Hover, Down, Focus and Up.
const (
	Hover Move = "hover"
	Down  Move = "down"
	Focus Move = "focus"
	Up    Move = "up"
	// Type is a Step in replacing what a field holds with Text. Commit finishes the edit, and Leave also takes the focus away.
	Commit Move = "commit"
	Type   Move = "type"
	Leave  Move = "leave"
	// Away clicks on nothing in particular, near a field.
	Away Move = "away"
	// Press sends a Key, with what the browser would do about it.
	Press Move = "press"
	// Scroll scrolls a list to Top, and Reveal brings an element into view.
	Scroll Move = "scroll"
	Reveal Move = "reveal"
	// Choose selects exactly the Options of a native select.
	Choose Move = "choose"
)

// A right click is Hover, RightDown, Focus and RightUp, which asks for the context menu.
const (
	RightDown Move = "rightDown"
	RightUp   Move = "rightUp"
)

// A drag to the element To is Hover, Grip, Focus, Carry until it is Done, and Drop, which may be Declined.
// Compare sends no event: it is Done if the element is At that side of To, and Declined if it is elsewhere in the page.
// It is Within if To is the element or holds it, so that it has no side to be on.
const (
	Grip    Move = "grip"
	Carry   Move = "carry"
	Drop    Move = "drop"
	Compare Move = "compare"
)

// FindChooser sends no event: it gives the file input that an element is, holds, or has opened since the first time.
// Attach puts Files into that. BringFiles drags them over the element, and DropFiles lets go, which may be Declined.
const (
	FindChooser Move = "findChooser"
	Attach      Move = "attach"
	BringFiles  Move = "bringFiles"
	DropFiles   Move = "dropFiles"
)

// Visit goes to the address in Text, and ScrollView scrolls the way that it says. Their element is optional.
// Either is Declined if it has nowhere to go, and a scroll is otherwise Done.
const (
	Visit      Move = "visit"
	ScrollView Move = "scrollView"
)

// StopAnswering ends what a touch's Dialog and Confined began.
const StopAnswering Move = "stopAnswering"

// Touch is a move on an element. Fields that do not apply to the move are zero.
type Touch struct {
	Move Move
	Ref  int
	// Clicks is 2 in the second half of a double click.
	Clicks int
	Text   string
	// Step counts from 0. Slowly leaves the app longer to answer it.
	Step   int
	Slowly bool
	// Paste has the text go in at once, and not key by key.
	Paste   bool
	Key     Key
	Options []int
	Top     int
	To      int
	At      string
	Files   []upload.File
	// Dialog is "accept" or "dismiss" if the page is to answer native dialogs from now on. Reply is for a prompt.
	Dialog string
	Reply  *string
	// Confined has the page call off any load of another origin from now on.
	Confined bool
	// Yields has the move left out if a person has cut in. After a Final one the focus does not stay on a button.
	Yields, Final bool
}

// Key is a key with its modifiers. Mod is Meta on Apple's systems and Control elsewhere.
type Key struct {
	Name                        string
	Ctrl, Meta, Shift, Alt, Mod bool
}

// Touched is what came of a touch.
type Touched struct {
	// Missing says that the element had left the page, so that it got no event.
	Missing bool
	// Yielded says that a person has cut in, so that the move was not made.
	Yielded bool
	// Next is the Step of a Type that is to follow, or 0. Whole says that the field had all of the text, if only for a moment.
	Next  int
	Whole bool
	// These answer the moves of a drag or an upload. Unfit says why an input would not take the files.
	Done, Declined, Within bool
	Chooser                int
	Unfit                  string
	// Invalid lists the fields that would not take their text, or for which the browser blocked a submit.
	Invalid []InvalidField
}

// InvalidField is one of those.
type InvalidField struct {
	Ref           int
	Name, Message string
}

// Encode writes the touch.
func (t Touch) Encode(w value.Writer) {
	w.Object()
	w.Key("move").String(string(t.Move))
	w.Key("ref").Int(t.Ref)
	w.Key("clicks").Int(max(t.Clicks, 1))
	putRef(w, "top", t.Top)
	w.Key("text").String(t.Text)
	putRef(w, "step", t.Step)
	value.PutFlag(w, "slowly", t.Slowly)
	value.PutFlag(w, "paste", t.Paste)
	value.PutFlag(w, "yields", t.Yields)
	value.PutFlag(w, "confined", t.Confined)
	value.PutFlag(w, "final", t.Final)
	putRef(w, "to", t.To)
	value.PutText(w, "at", t.At)
	value.PutAll(w, "files", t.Files)
	value.PutText(w, "dialog", t.Dialog)
	value.PutGiven(w, "reply", t.Reply)
	w.Key("key").Object()
	w.Key("name").String(t.Key.Name)
	value.PutFlag(w, "ctrl", t.Key.Ctrl)
	value.PutFlag(w, "meta", t.Key.Meta)
	value.PutFlag(w, "shift", t.Key.Shift)
	value.PutFlag(w, "alt", t.Key.Alt)
	value.PutFlag(w, "mod", t.Key.Mod)
	w.End()
	w.Key("options").Array()
	for _, option := range t.Options {
		w.Int(option)
	}
	w.End()
	w.End()
}

// ReadTouched reads that as an adapter sends it.
func ReadTouched(v value.Value) Touched {
	return Touched{
		Missing: v.Get("missing").IsTrue(), Yielded: v.Get("yielded").IsTrue(), Invalid: value.ReadEach(v.Get("invalid"), readInvalidField),
		Next: v.IntAt("next"), Whole: v.Get("whole").IsTrue(),
		Done: v.Get("done").IsTrue(), Declined: v.Get("declined").IsTrue(), Within: v.Get("within").IsTrue(),
		Chooser: v.IntAt("chooser"), Unfit: v.Get("unfit").Str(),
	}
}

func readInvalidField(v value.Value) InvalidField {
	return InvalidField{v.IntAt("ref"), v.Get("name").Str(), v.Get("message").Str()}
}

// Content returns what goes into a single control: the payload, or its "value".
func Content(payload value.Value) value.Value {
	if payload.IsObject() {
		return payload.Get("value")
	}
	return payload
}

// TextOf returns a value as it would be typed, if it can be.
func TextOf(v value.Value) (text string, typeable bool) {
	if v.IsNullish() || !v.IsPrimitive() {
		return "", false
	}
	return v.Text(), true
}
