package session

import (
	"slices"

	"footfall/core/base/ordered"
	"footfall/core/graph"
	"footfall/core/policy/once"
	"footfall/core/state/settle"
	"footfall/core/state/surface"
	"footfall/core/value"
	"footfall/core/world"
)

// Sensing says that the app's own handler ran for a record-only fire, so its contract can be asked.
type Sensing struct {
	// WithinMs is how long to wait for the contract, unless the action says. If nil, it is not asked.
	WithinMs *float64
	// Afterwards is set if the app has handled the gesture already, so it is too late to see what held before.
	Afterwards bool
	// BeforeSession is set if it came before the session, which can no longer tell what was reachable then.
	BeforeSession bool
	// AmongOthers adds that other gestures came before the session too, so that what the page shows may be their doing.
	AmongOthers bool
	// PageCheck is the page's part of the contract, begun before the gesture, or nil.
	PageCheck settle.PageCheck
	// Turn numbers the gesture among those on a real page, or is 0.
	Turn int
	// Partial marks a payload with secrets left out, which its action's input may therefore not accept.
	Partial bool
}

// gestures is what the session knows of the gesture in progress, and of those that have no row yet.
type gestures struct {
	turn int
	// rows holds what the turn has recorded, by action and instance. A refusal is nil.
	rows map[string]*world.Record
	// waiting are asked to record what they are holding back.
	waiting ordered.Map[*func(all bool), struct{}]
	making  bool
}

// RowOfTurn returns what an action and instance already have for a gesture, which may be a refusal and so nil.
func (s *Session) RowOfTurn(turn int, actionID string, instance *string) (r *world.Record, recorded bool) {
	if turn != 0 && turn == s.gestures.turn {
		r, recorded = s.gestures.rows[surface.Key(actionID, instance)]
	}
	return r, recorded
}

func (s *Session) noteTurn(turn int, actionID string, instance *string, r *world.Record) {
	if turn == 0 {
		return
	}
	if turn != s.gestures.turn {
		s.gestures.turn, s.gestures.rows = turn, map[string]*world.Record{}
	}
	s.gestures.rows[surface.Key(actionID, instance)] = r
}

// BeforeChanges has record called before anything changes the session, so that a gesture which is held back keeps
// its place. all is set before a fire, ahead of which even typing that may not be finished must go in.
func (s *Session) BeforeChanges(record func(all bool)) (stop func()) {
	s.gestures.waiting.Set(&record, struct{}{})
	return func() { s.gestures.waiting.Delete(&record) }
}

func (s *Session) makeWay(all bool) {
	if s.gestures.waiting.Len() > 0 && !s.gestures.making {
		s.recordWaiting(all)
	}
}

func (s *Session) recordWaiting(all bool) {
	s.gestures.making = true
	defer func() { s.gestures.making = false }()
	for record := range s.gestures.waiting.All() {
		(*record)(all)
	}
}

// Follows reports whether a person's gesture is worth a verdict. A session that is only watched keeps to the
// contracts that the app declares. One that drives the page or follows its address judges every gesture.
func (s *Session) Follows(action *graph.Action) bool {
	return action.Judged() || s.observer != nil && (s.driver != nil || s.page.Locates(""))
}

// followGesture treats the app's own handling of a person's gesture as the fire's handler.
// That is over when the event is, so by the next timer.
func (s *Session) followGesture(f *settle.Fire, sensed *Sensing, payload value.Value) {
	f.Deadline = &settle.Deadline{WithinMs: orElse(f.Action.VerifyWithinMs, *sensed.WithinMs)}
	f.PageCheck = sensed.PageCheck
	if f.PageCheck == nil && s.page != nil {
		f.PageCheck = s.page.NewCheck(f.Action, f.Record.Instance)
		if !sensed.Afterwards && f.Record.Cause.Inferred {
			f.PageCheck.Before(func() {})
		}
	}
	if f.PageCheck != nil {
		f.PageCheck.Expect(payload)
	}
	if s.observer != nil {
		s.watch(f, false).AmongOthers = sensed.AmongOthers
	}
	s.host.After(0, func() { s.handled(f) })
	if !sensed.Afterwards {
		s.fires.AskBefore(f)
	}
}

// AddDigests completes the record of a person's upload. files describes them again, now that they have been read.
func (s *Session) AddDigests(id string, files []value.Value) {
	r := s.world.Record(id)
	if r == nil {
		return
	}
	var complete func(v value.Value) value.Value
	complete = func(v value.Value) value.Value {
		if v.IsArray() {
			items := slices.Clone(v.Items())
			for i := range items {
				items[i] = complete(items[i])
			}
			return value.Array(items...)
		}
		if !v.IsObject() {
			return v
		}
		fields := v.Fields()
		at := slices.IndexFunc(files, func(file value.Value) bool { return value.Equal(file.Pick("name", "size"), v.Pick("name", "size")) })
		if at >= 0 && !v.Owns("digest") {
			return value.Object(append(fields, value.F("digest", files[at].Get("digest")))...).Defined()
		}
		for i := range fields {
			fields[i].Value = complete(fields[i].Value)
		}
		return value.Object(fields...)
	}
	shown, _ := s.payloadMask.Apply(complete(r.Payload))
	s.world.ReplacePayload(r, shown)
	s.announce(r)
}

// WitnessGesture notes that a person used an action's control though no record came of it, so that
// an agent cannot do again what may be done only once. An undefined payload is one that is not known.
func (s *Session) WitnessGesture(actionID string, instance *string, payload value.Value) {
	action := s.surface.Actions.Get(actionID)
	if action == nil {
		return
	}
	if instance == nil {
		instance = s.surface.RecordOf(action)
	}
	claim := once.BlindClaim(action, instance)
	if payload.Given() {
		claim = once.ClaimOf(action, instance, payload, s.approvals.Limits())
	}
	s.once.Witness(action, claim, s.world.NextNumber(), true)
}

// CorrectPayload gives a gesture's row the value that its control had once the app had handled it.
// A value that the action would not accept is left out.
func (s *Session) CorrectPayload(r *world.Record, payload value.Value) {
	action := s.surface.Actions.Get(r.Cause.ActionID)
	if action == nil || payload.Readable() != nil {
		return
	}
	shown, _ := s.payloadMask.Apply(payload)
	kept, err := shown.Copy()
	if err != nil || value.Equal(kept, r.Payload) {
		return
	}
	if _, fits := s.options.Payloads.Check(action.ID, &action.Input, payload); !fits {
		return
	}
	if f := s.fires.OpenFire(r); f != nil && f.PageCheck != nil {
		f.PageCheck.Expect(payload)
	}
	s.WitnessGesture(action.ID, r.Instance, payload)
	s.world.ReplacePayload(r, kept)
	s.announce(r)
}
