package approval

import "footfall/core/value"

// PageView is what a live page adds to a question, so that a yes is for what the person saw. The zero PageView adds nothing.
type PageView struct {
	// Secrets are never shown or recorded.
	Secrets value.Secrets
	// Shown is the address, the readings and the form's other values, for the receipts.
	Shown value.Value
	// Words is the same and the text around it, for the card.
	Words *Words
	// Seen counts as part of the input. Unseen, which a reload may change, is bound by a yes but not by a no.
	Seen, Unseen value.Print
	// Replaces is the person's unsent text that the fire would overwrite, which takes a yes. Drafts numbers its edits, and counts as input.
	Replaces value.Value
	Drafts   []int
	// Blind is set if the page could not be read, so that nothing can be approved.
	Blind bool
}

// Same reports whether the page looked the same both times.
func (s PageView) Same(other PageView) bool {
	return !s.Blind && !other.Blind && s.Seen == other.Seen && s.Unseen == other.Unseen
}

// print stands for an input as it was seen.
func (b *Book) print(input value.Value, view PageView) value.Print {
	if print := b.Limits().Print(input); print.Judgeable() && !view.Blind {
		for _, edit := range view.Drafts {
			print += value.Whole.Print(value.Int(edit))
		}
		return print + view.Seen
	}
	return ""
}
