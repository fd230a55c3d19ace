package approval

import (
	"cmp"
	"slices"

	"footfall/core/base/text"
	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/policy/once"
	"footfall/core/value"
	"footfall/core/world"
)

const stepsShown = 5

// Receipts is what a person is shown in order to decide.
type Receipts struct {
	Does, NavigatesTo string
	Writes, Reads     []string
	// EffectUnverifiable says that the app reports no state, so the writes will not be seen.
	EffectUnverifiable bool
	Because            filter.Result
	// Input is for display: bounded and redacted.
	Input    value.Value
	Instance *string
	// OnPage is what the page showed, if the driver will perform the action.
	OnPage value.Value
	// InWords is the same in the page's own words. It is not stored: no card outlives its page.
	InWords value.Value
	// Replaces is the person's unsent text that would be lost. It is not stored.
	Replaces    value.Value
	Node        string
	Version     int
	RecentSteps []Step
	// Repeat is the earlier doing of a once action, or nil.
	Repeat *once.Done
}

// Step is one record of recent history.
type Step struct {
	What      string
	Principal world.Principal
	Outcome   world.Outcome
}

func (b *Book) receipts(actionID string, shown value.Value, instance *string) *Receipts {
	w := b.env.World
	r := &Receipts{Does: actionID, Input: shown, Instance: instance, Node: w.Node, Version: w.Version}
	if action := b.env.Action(actionID); action != nil {
		r.Does, r.NavigatesTo, r.Writes, r.Reads = action.Description, action.GoTo, action.Writes, action.Reads
		r.EffectUnverifiable, r.Because = len(action.Writes) > 0 && !b.env.StateTap(), action.Guard.Evaluate(&w.State)
	}
	for _, record := range w.Recent(stepsShown) {
		what := cmp.Or(record.Cause.ActionID, "stimulus:"+string(record.Cause.Stimulus))
		r.RecentSteps = append(r.RecentSteps, Step{what, record.Cause.Principal, record.Outcome})
	}
	return r
}

// improvise puts a use beyond the map into the page's words.
func (r *Receipts) improvise(use *graph.Improvised) {
	if use == nil {
		return
	}
	r.Does = use.Says
	if use.Ticks && r.InWords.Given() {
		// "0 selected" will be untrue by the time of the click. Any other count tells of rows that the use does not list.
		lines := slices.DeleteFunc(slices.Clone(r.InWords.Get("text").Texts()), func(line string) bool {
			count, isCount := text.Selected(line)
			return isCount && count == 0
		})
		others := r.InWords.Select(func(key string, _ value.Value) bool { return key != "text" })
		r.InWords = value.Object(append(others.Fields(), value.F("text", value.Strings(lines)))...)
	}
	if use.Record != "" && r.InWords.Given() && !r.InWords.Get("record").Given() {
		r.InWords = value.Object(append(r.InWords.Fields(), value.F("record", value.String(use.Record)))...)
	}
}

// Limits returns how much of an input can be approved, and so told apart from another.
func (b *Book) Limits() value.Limits {
	if b.env.WholeInput {
		return value.Whole
	}
	return value.Shown
}

// display returns what a person sees of an input. One that can be judged is never cut.
func (b *Book) display(input value.Value, print value.Print) value.Value {
	limits := value.Shown
	if print.Judgeable() {
		limits = b.Limits()
	}
	shown, err := limits.Display(input)
	if err != nil {
		return value.String("[an input that cannot be read]")
	}
	shown, _ = b.env.PayloadMask.Apply(shown)
	return shown
}

// Encode writes the receipts.
func (r *Receipts) Encode(w value.Writer) {
	w.Object()
	w.Key("willDo").Object()
	w.Key("does").String(r.Does)
	if len(r.Writes) > 0 {
		value.PutStrings(w, "writes", r.Writes)
	}
	if len(r.Reads) > 0 {
		value.PutStrings(w, "reads", r.Reads)
	}
	value.PutText(w, "navigatesTo", r.NavigatesTo)
	value.PutFlag(w, "effectUnverifiable", r.EffectUnverifiable)
	w.End()
	value.WriteAll(w.Key("because"), r.Because.Evidence)
	value.PutStrings(w, "becauseUnevaluated", r.Because.Unevaluated)
	if r.Input.Given() || r.Instance != nil {
		w.Key("willUse").Object()
		value.PutValue(w, "input", r.Input)
		value.PutGiven(w, "instance", r.Instance)
		w.End()
	}
	value.PutValue(w, "onPage", r.OnPage)
	value.PutValue(w, "inWords", r.InWords)
	value.PutValue(w, "replaces", r.Replaces)
	if r.Repeat != nil {
		r.Repeat.Encode(w.Key("repeat"))
	}
	w.Key("youAreOn").String(r.Node)
	w.Key("version").Int(r.Version)
	value.WriteAll(w.Key("recentSteps"), r.RecentSteps)
	w.End()
}

// Encode writes the step.
func (s Step) Encode(w value.Writer) {
	w.Object()
	w.Key("what").String(s.What)
	w.Key("principal").String(string(s.Principal))
	w.Key("outcome").String(string(s.Outcome))
	w.End()
}
