package live

import (
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/filter"
	"footfall/core/value"
	"footfall/sensor/protocol"
)

// Start is the page just before a fire's last gesture.
type Start struct {
	// Mark is 0 if the page was not seen then.
	Mark     int
	Document string
	// Address stands for the whole address, which may hold a secret.
	Address int
	// SignedIn says that it had a control for signing out.
	SignedIn bool
}

// Digest stands for an address.
func Digest(address protocol.Address) int { return int(text.Digest(address.Unmasked())) }

// Start returns what the last Mark or NewMarkedCheck found.
func (t *PageCheck) Start() Start { return t.start }

// Mark takes the page as it is now for the one before the gesture. The errors that showed at Before stay the old ones.
func (t *PageCheck) Mark(done func()) {
	t.read(t.markingQueries(), func(s protocol.Snapshot) {
		errors := t.errors
		t.rememberMarked(s)
		if errors != nil {
			t.errors = errors
		}
	}, done)
}

func (t *PageCheck) markingQueries() []protocol.Query {
	return append(t.queries(), protocol.Query{Want: protocol.Mark})
}

func (t *PageCheck) rememberMarked(s protocol.Snapshot) {
	t.remember(s)
	marked := s.Results[len(s.Results)-1]
	t.start = Start{Mark: marked.Mark, Document: s.Document.ID, Address: Digest(s.Address), SignedIn: marked.SignedIn}
}

// Effects is the page as it bears on one fire.
type Effects struct {
	Document protocol.Document
	Address  protocol.Address
	Scene    protocol.Scene

	// Verdict is that of the page's checks, or zero if there are none. FailedChecks names those that do not hold.
	Verdict      filter.Verdict
	FailedChecks []value.Value
	// Touched is the latest tick at which a target that makes a check hold was inserted or rewritten.
	Touched int
	// InMessage says that all such targets are messages, or in one.
	InMessage bool

	// Errors lists the matches of rejectedWhen. NewError says that one of them did not show at Before.
	Errors   []protocol.Found
	NewError bool
	// FieldHolds says that the action's own control holds the payload.
	FieldHolds bool
}

// ReadEffects brings the session up to date, and reads what has come of the gesture since a mark. It gives nil if the page cannot be read.
func (t *PageCheck) ReadEffects(since int, answer func(*Effects)) {
	b := batch{queries: t.queries()}
	for i := range b.queries {
		if b.queries[i].Find != nil {
			b.queries[i].Want |= protocol.Fresh
			b.queries[i].Limit = max(b.queries[i].Limit, mostCandidates)
		}
	}
	scene := b.ask(protocol.Query{Want: protocol.Changes, Since: since})
	field := func(protocol.Snapshot) protocol.Result { return protocol.Result{} }
	if t.action.Control.OnlySetsValue() {
		field = askOwn(&b, t.action, t.instance, protocol.Query{Find: filledIn(t.action, t.about).Control.Locator, Want: protocol.Entry | protocol.State | protocol.Secret})
	}
	t.page.Refresh(func() {
		var seen *Effects
		t.read(b.queries, func(s protocol.Snapshot) {
			checked := t.judge(s, since)
			seen = &Effects{
				Document: s.Document, Address: s.Address, Scene: s.Results[scene].Scene,
				Verdict: checked.Verdict, FailedChecks: checked.FailedChecks, Touched: t.touched(s), InMessage: t.inMessages(s),
				Errors: t.shownErrors(s), NewError: t.rejection(s) != nil, FieldHolds: holdsContent(field(s), t.content),
			}
		}, func() { answer(seen) })
	})
}

// holdsContent takes a secret field's word for it, since what that holds cannot be read.
func holdsContent(r protocol.Result, content []string) bool {
	field := foremost(r)
	switch {
	case field == nil || content == nil:
		return false
	case field.Secret:
		return true
	}
	return strings.Join(entryTexts(field.Unmasked().Entry), "\n") == strings.Join(content, "\n")
}

// entryTexts gives an entry or a payload in a form that can be compared, or nil if there is none.
func entryTexts(entry value.Value) []string {
	if entry.IsNullish() {
		return nil
	}
	texts := []string{entry.Text()}
	if entry.IsArray() {
		texts = append([]string{}, entry.Texts()...)
	}
	for i := range texts {
		texts[i] = text.Squash(texts[i])
	}
	slices.Sort(texts)
	return texts
}

func (t *PageCheck) touched(s protocol.Snapshot) (latest int) {
	for i := range t.checks {
		for _, found := range t.checks[i].withText(s.Results[i]).Found {
			latest = max(latest, found.Touched)
		}
	}
	return latest
}

func (t *PageCheck) inMessages(s protocol.Snapshot) bool {
	for i := range t.checks {
		if slices.ContainsFunc(t.checks[i].withText(s.Results[i]).Found, func(f protocol.Found) bool { return !f.Live }) {
			return false
		}
	}
	return true
}

// ShowsSomething reports whether every check asks for something to be there. The others can be met by a page that is merely loading.
func (t *PageCheck) ShowsSomething() bool {
	return len(t.checks) > 0 && !slices.ContainsFunc(t.checks, func(e expectation) bool { return !e.NeedsPresence() })
}

// NamesAddress reports whether a check says itself on which page it holds.
func (t *PageCheck) NamesAddress() bool {
	return slices.ContainsFunc(t.checks, func(e expectation) bool { return e.Route != nil })
}
