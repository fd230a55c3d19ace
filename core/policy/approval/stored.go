package approval

import (
	"slices"

	"footfall/core/base/ledger"
	"footfall/core/policy/once"
	"footfall/core/store/codec"
	"footfall/core/store/journal"
	"footfall/core/value"
)

// stored is the books in a journal. Nothing that could let a fire through is in them: a duplicated tab would use it twice.
type stored struct{ rows, asks journal.Book }

// Books returns the journal's rows, and the asks that are over.
func (b *Book) Books() []*journal.Book {
	b.stored.rows = journal.OfLog("confirms", &b.rows, func(row **Row, c *codec.Row) {
		if c.Reading() {
			*row = &Row{}
		}
		(*row).columns(c)
	})
	b.stored.asks = journal.Book{
		Name: "asks", Columns: b.askColumns,
		Has: func(key int) bool { return b.asks.Get(ledger.ID("ask", key)).over() },
		Keys: func() (keys []int) {
			for _, a := range b.asks.All() {
				if a.over() {
					keys = append(keys, a.number())
				}
			}
			return keys
		},
	}
	return []*journal.Book{&b.stored.rows, &b.stored.asks}
}

func (a *Ask) over() bool { return a != nil && (a.Answer == Declined || a.Spent || a.Revoked) }

func (b *Book) touch(a *Ask) {
	if a != nil {
		b.stored.asks.Touch(a.number())
	}
}

// Counters lists what is stored beside the books.
func (b *Book) Counters(c *codec.Row) {
	c.Int(&b.minted)
	c.Int(&b.answers)
	c.Int(&b.aging.dropped)
}

// askColumns leaves a secret input out, so that a no to it comes back as a no to every input.
func (b *Book) askColumns(c *codec.Row, number int) {
	a := &Ask{ID: ledger.ID("ask", number)}
	var input value.Print
	// The later asks that these two speak of may be dropped, which a no never is.
	var liftedBy int
	var outdated bool
	if !c.Reading() {
		a = b.asks.Get(a.ID)
		if !a.secret {
			input = a.input
		}
		if a.Answer == Declined {
			liftedBy, outdated = b.aboutInput(a.subject(), input).lastSpent, b.Newest(a.ActionID) != a
		}
	}
	c.Text(&a.ActionID)
	c.Text(&a.Does)
	c.Text((*string)(&a.Answer))
	c.Int(&a.order)
	c.Text((*string)(&input))
	c.Flag(&a.Spent)
	c.Flag(&a.Revoked)
	c.GivenText(&a.Instance)
	c.Int(&a.finished)
	c.Int(&liftedBy)
	c.Flag(&outdated)
	if c.Reading() && c.Check(a.over() && !a.Unanswered(), "an ask is not over") && b.Enforced() {
		a.input, b.minted, b.answers = input, max(b.minted, number), max(b.answers, a.order)
		b.refile(a, liftedBy)
		if outdated {
			b.file(a.ActionID).newest = nil
		}
	}
}

func (b *Book) refile(a *Ask, liftedBy int) {
	file := b.index(a, a.input)
	if a.Answer != Declined {
		if a.Spent {
			file.lastSpent = max(file.lastSpent, a.order)
		}
		return
	}
	file.lastSpent = max(file.lastSpent, liftedBy)
	for _, last := range [...]**Ask{&file.lastNo, &b.subjects[a.subject()].lastNo} {
		if *last == nil || (*last).order < a.order {
			*last = a
		}
	}
}

func (r *Row) columns(c *codec.Row) {
	c.Text((*string)(&r.Kind))
	c.Text(&r.AskID)
	c.Text(&r.ActionID)
	c.Text((*string)(&r.Principal))
	c.Number(&r.Timestamp)
	c.Text(&r.Node)
	c.Int(&r.Version)
	c.Int(&r.StateVersion)
	c.Flag(&r.Enforced)
	c.Text(&r.TransitionID)
	c.Text((*string)(&r.RejectionReason))
	c.GivenText(&r.By)
	c.GivenText(&r.Note)
	c.Text(&r.Channel)
	codec.Optional(c, &r.Receipts, (*Receipts).columns)
	c.Flag(&r.Relayed)
	c.GivenText(&r.ScopeInstance)
	c.GivenNumber(&r.ExpiresAt)
}

func (r *Receipts) columns(c *codec.Row) {
	c.Text(&r.Does)
	c.Text(&r.NavigatesTo)
	c.Texts(&r.Writes)
	c.Texts(&r.Reads)
	c.Flag(&r.EffectUnverifiable)
	r.Because.Columns(c)
	c.Text(&r.Node)
	c.Int(&r.Version)
	codec.Rows(c, &r.RecentSteps, func(s *Step, c *codec.Row) {
		c.Text(&s.What)
		c.Text((*string)(&s.Principal))
		c.Text((*string)(&s.Outcome))
	})
	c.Value(&r.Input)
	c.GivenText(&r.Instance)
	c.Value(&r.OnPage)
	codec.Optional(c, &r.Repeat, (*once.Done).Columns)
}

// Clear empties the book, so that it can be loaded.
func (b *Book) Clear() {
	stored := b.stored
	*b = *New(b.env)
	b.stored = stored
}

// Loaded rebuilds what is not stored. Any earlier ask that is not in the book now did not survive.
func (b *Book) Loaded() {
	if b.Enforced() {
		b.aging.through = b.minted
	}
	finished := slices.DeleteFunc(b.asks.Values(), func(a *Ask) bool { return a.Answer == Declined })
	slices.SortFunc(finished, func(x, y *Ask) int { return x.finished - y.finished })
	if len(finished) > 0 {
		b.aging.finished.SkipTo(finished[len(finished)-1].finished)
	}
	for _, a := range finished {
		b.aging.finished.Append(a)
	}
	for _, r := range b.env.World.KeptFires() {
		if r.AskID != "" {
			b.noteUse(r)
		}
	}
}
