package protocol

import "footfall/core/value"

// Person is what the person at a page is doing. What they do on footfall's own cards and panels does not count.
type Person struct {
	// Away says that the tab is hidden.
	Away bool
	// Holding says that a button or a finger is down, or that a character is half composed.
	Holding bool
	// SinceKeyMs is how long ago they last typed, or nil.
	SinceKeyMs *float64
}

// ReadPerson reads that as an adapter sends it.
func ReadPerson(v value.Value) Person {
	p := Person{Away: v.Get("away").IsTrue(), Holding: v.Get("holding").IsTrue()}
	if since := v.Get("sinceKeyMs"); !since.IsNullish() {
		p.SinceKeyMs = new(since.Num())
	}
	return p
}

// Draft is text that a person has typed in a field and not sent.
type Draft struct {
	// Text is empty for a secret field.
	Label, Text string
	// Edit is new after each of their edits, in any field.
	Edit int
}

// LostTo reports whether there is a draft, and putting words in its place would lose it.
func (d *Draft) LostTo(words string) bool { return d != nil && (d.Text == "" || d.Text != words) }

func readDraft(v value.Value) *Draft {
	if !v.IsObject() {
		return nil
	}
	return &Draft{Label: v.Get("label").Str(), Text: v.Get("text").Str(), Edit: v.IntAt("edit")}
}
