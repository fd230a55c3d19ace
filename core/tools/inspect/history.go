package inspect

import (
	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/world"
)

// History lists the records numbered from first up to end, without their payloads.
func History(s *session.Session, first, end int) value.Encoder {
	return value.EncoderFunc(func(w value.Writer) {
		w.Array()
		for _, r := range s.World().Window(first, end) {
			w.Object()
			putSummary(w, r)
			w.End()
		}
		w.End()
	})
}

// Record describes one record in full, or is nil if it is not kept.
func Record(s *session.Session, id string) value.Encoder {
	r := s.World().Record(id)
	if r == nil {
		return nil
	}
	return value.Of(value.EncoderFunc(func(w value.Writer) {
		w.Object()
		putSummary(w, r)
		r.Attribution.Encode(w.Key("attribution"))
		value.PutValue(w, "payload", shown(r.Payload))
		value.PutValue(w, "produced", shown(r.Produced))
		value.PutText(w, "askId", r.AskID)
		value.PutText(w, "client", r.Client)
		value.PutText(w, "arrival", r.Arrival)
		if r.Cause.Fired() {
			putFire(w, s, r)
		}
		if r.AtRest() {
			rest := r.Latest()
			value.PutValue(w, "seen", rest.Seen)
			value.PutFlag(w, "alreadySo", rest.AlreadySo)
			value.PutFlag(w, "heldBefore", rest.HeldBefore)
			if rest.Error != nil {
				w.Key("error").Value(*rest.Error)
			}
		}
		w.End()
	}))
}

// putSummary keeps three answers apart: whether a fire was performed, its writes were observed, and its verify held.
func putSummary(w value.Writer, r *world.Record) {
	w.Key("number").Int(r.Number)
	w.Key("id").String(r.ID)
	r.Cause.Encode(w.Key("cause"))
	w.Key("timestamp").Number(r.Timestamp)
	w.Key("outcome").String(string(r.Outcome))
	w.Key("fromNode").String(r.FromNode)
	value.PutText(w, "toNode", r.ToNode)
	value.PutGiven(w, "instance", r.Instance)
	if commit := r.Commit(); commit != nil {
		value.PutText(w, "changed", commit.KeyNames())
	}
	if r.Corrects != nil {
		r.Corrects.Encode(w.Key("corrects"))
	}
	if !r.Cause.Fired() {
		return
	}
	w.Key("effectStatus").String(string(r.Status()))
	value.PutText(w, "correctedFrom", r.CorrectedFrom())
	value.PutFlag(w, "unproven", r.AtRest() && r.Latest().CheckFailed())
	r.EffectVerified.Put(w, "writesObserved", "unobservable")
	r.VerifyHeld().Put(w, "verifyHeld", "unevaluable")
}
