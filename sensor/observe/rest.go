package observe

import (
	"slices"

	"footfall/core/base/text"
	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/core/world"
	"footfall/sensor/live"
	"footfall/sensor/verdict"
)

// rest writes a verdict out for the session, with its evidence.
func (f *fire) rest(v verdict.Verdict, e *verdict.Evidence, state settle.Answer) *world.Rest {
	rest := &world.Rest{EffectStatus: v.Status, AlreadySo: f.watch.AlreadySo, VerifyHeld: verdictOf(e.Check), Seen: f.seen(v, e)}
	switch {
	case v.Status == world.Performed && e.Check == verdict.Holds:
	case e.Check != verdict.NoCheck && (e.Check == verdict.Holds || v.Reason != settle.VerifyFailed && v.Reason != settle.NotSeen):
		rest.VerifyHeld = 0 // Other evidence has outranked it.
	case e.Check == verdict.NoCheck && f.watch.Action.Verify.Declared():
		rest.VerifyHeld = filter.Unevaluable
	}
	rest.HeldBefore = rest.VerifyHeld == filter.Held && f.baseline.Held && f.stateHeld
	if v.Reason != "" {
		rest.Error = new(f.failure(v.Reason, state))
	}
	return rest
}

func (f *fire) failure(reason string, state settle.Answer) value.Value {
	refusal := &settle.PageRefusal{Reason: reason}
	var unmet []value.Value
	switch {
	case reason == settle.NeedsPerson && f.tabBlocked:
		refusal.Messages = f.tabs
	case reason == settle.NeedsPerson:
		refusal.Messages = []string{clip(f.denied)}
	case f.last == nil:
	case reason == settle.AppRejected:
		errors := f.freshErrors()
		if errors == nil {
			errors = f.last.Errors
		}
		refusal.Messages = []string{}
		if graph.IsMade(f.watch.Action.ID) {
			refusal.Messages = f.listedMessages()
		}
		for _, found := range errors {
			if found.Text != "" {
				refusal.Messages = append(refusal.Messages, found.Text)
			}
		}
	case reason == settle.FormInvalid:
		for _, field := range f.last.Scene.Invalid {
			refusal.Fields, refusal.Messages = append(refusal.Fields, f.watch.KeyOf(field.Ref, field.Name)), append(refusal.Messages, field.Message)
		}
	case reason == settle.VerifyFailed || reason == settle.NotSeen:
		unmet = slices.Concat(value.Of(value.All(state.Failing)).Items(), f.last.FailedChecks)
	}
	failure := refusal.Rest().Error.Fields()
	if reason == settle.VerifyFailed {
		failure = append(failure, value.F("waitedMs", value.Number(f.watch.WithinMs)))
	}
	if len(unmet) > 0 {
		failure = append(failure, value.F("evidence", value.Array(unmet...)))
	}
	return value.Object(failure...)
}

// seen is the evidence as data. Empty parts are left out.
func (f *fire) seen(v verdict.Verdict, e *verdict.Evidence) value.Value {
	var parts []value.Field
	list := func(key string, items []value.Value) {
		if len(items) > 0 {
			parts = append(parts, value.F(key, value.Array(items...)))
		}
	}
	list("requests", f.listedRequests())
	if f.last != nil {
		list("messages", value.Strings(f.listedMessages()).Items())
		if live.Digest(f.last.Address) != f.start.Address {
			parts = append(parts, value.F("address", value.String(clip(f.last.Address.Pathname+fragmentPath(f.last.Address)))))
		}
	}
	var dialogs []value.Value
	for _, d := range f.dialogs {
		dialogs = append(dialogs, value.Sparse(value.F("kind", value.String(d.kind)), value.F("text", value.String(clip(d.text))), value.FlagField("dismissed", d.dismissed)))
	}
	list("dialogs", dialogs)
	if f.tabBlocked {
		list("blockedTabs", value.Strings(f.tabs).Items())
	} else {
		list("tabs", value.Strings(f.tabs).Items())
	}
	if f.denied != "" && graph.IsMade(f.watch.Action.ID) && v.Reason != settle.NeedsPerson {
		parts = append(parts, value.F("blocked", value.String(clip(f.denied))))
	}
	list("downloads", value.Strings(f.downloads).Items())
	if v.Status == world.Performed && !e.AlreadySo && !f.unwatched && !slices.ContainsFunc(f.requests, func(r request) bool { return r.Share != verdict.Background }) {
		parts = append(parts, value.FlagField("nothingSent", true))
	}
	return value.Object(parts...)
}

// listedRequests gives the writes first. Where there are any, the reads that went well are left out.
func (f *fire) listedRequests() (listed []value.Value) {
	for _, writes := range []bool{true, false} {
		anyListed := listed != nil
		for _, r := range f.requests {
			telling := r.Write || !anyListed || r.Refused() || r.Failed()
			if r.Write == writes && telling && r.Share != verdict.Background && (r.Write || r.Share != verdict.Foreign) && len(listed) < mostListed {
				listed = append(listed, r.describe())
			}
		}
	}
	return listed
}

func (r *request) describe() value.Value {
	fields := []value.Field{value.F("method", value.String(r.method)), value.F("path", value.String(clip(r.path)))}
	if r.host != "" {
		fields = append(fields, value.F("host", value.String(clip(r.host))))
	}
	if r.Status != 0 {
		fields = append(fields, value.F("status", value.Int(r.Status)))
	}
	return value.Object(fields...)
}

// listedMessages gives the latest few. One that went before the server answered was only a word of progress.
func (f *fire) listedMessages() (texts []string) {
	for _, m := range f.newMessages(f.since) {
		if (!m.Gone || f.arrived || m.Tick > f.answerTick()) && !slices.Contains(texts, clip(m.Text)) {
			texts = append(texts, clip(m.Text))
		}
	}
	return texts[max(len(texts)-mostListed, 0):]
}

func clip(s string) string { return text.Clip(s, value.MaxText) }
